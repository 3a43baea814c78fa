//! Backgrounds, peg colors, bare pictures, loops and video.

use std::collections::BTreeMap;
use std::fs;

use image::{Rgba, RgbaImage};
use peglab::render::{Animation, Background, ColorError, Look, Rgb, Style, gif, sheet_with};
use peglab::rules::Game;

use crate::pictures::{games, look};
use crate::support::Sandbox;
use crate::viewer::decode;

fn on(style: Style, background: &str) -> Look {
    let mut look = look(style);
    look.background = Some(background.parse().unwrap());
    look
}

fn first_frame(game: &Game, look: &Look) -> RgbaImage {
    let png = Animation::of_game(game, look).unwrap().frames().next().unwrap();
    image::load_from_memory(&png.unwrap()).unwrap().into_rgba8()
}

fn contrast(a: Rgba<u8>, b: Rgba<u8>) -> f64 {
    let [a, b] = [a, b].map(|pixel| {
        let linear = |part: usize| match f64::from(pixel[part]) / 255.0 {
            low @ ..0.04045 => low / 12.92,
            high => ((high + 0.055) / 1.055).powf(2.4),
        };
        0.05 + 0.2126 * linear(0) + 0.7152 * linear(1) + 0.0722 * linear(2)
    });
    a.max(b) / a.min(b)
}

#[test]
fn colors_are_read_as_css_writes_them() {
    let tomato =
        ["tomato", " TOMATO ", "#FF6347", "#ff6347ff", "rgb(255, 99, 71)", "hsl(9.13 100% 63.92%)"];
    assert_eq!(tomato.map(|text| text.parse()), [(); 6].map(|()| Ok(Rgb([255, 99, 71]))));
    assert_eq!("#123".parse(), Ok(Rgb([0x11, 0x22, 0x33])));
    for clear in ["transparent", "Transparent", "#fff0", "rgba(1, 2, 3, 0)"] {
        assert_eq!(clear.parse(), Ok(Background::Transparent));
        assert_eq!(clear.parse::<Rgb>(), Err(ColorError::Transparent));
    }
    for bad in ["", "bad", "#12", "#12345g", "rgb(1, 2)", "red blue", "é", "#ééé", "red\"/><a"]
    {
        assert_eq!(bad.parse::<Background>(), Err(ColorError::Unknown), "{bad}");
    }
}

#[test]
fn a_bad_look_is_refused_before_anything_is_written() {
    let sandbox = Sandbox::new();
    for command in ["evolve plus", "solve plus", "replay 110/ a1-c1", "compare plus"] {
        for (flags, cause) in [
            ("--background blurple", "'blurple' for '--background <COLOR>': it is not a CSS color"),
            ("--background '#00000080'", "partly transparent"),
            ("--peg-color transparent", "only the background"),
            ("--loops 0", "from 1 to 65535"),
            ("--loops 65536", "from 1 to 65535"),
            ("--loops 2 --no-loop", "cannot be used with"),
        ] {
            sandbox.refuses(&format!("{command} {flags} --out here"), cause);
        }
    }
    assert!(!sandbox.path("here").exists());
}

#[test]
fn the_background_is_exactly_as_asked_and_the_caption_stands_out_on_it() {
    let [_, game, _] = games();
    for &style in Style::ALL {
        for color in ["#ffffff", "#101014", "#d0202a", "#808080", "#ffd700"] {
            let (look, Rgb([red, green, blue])) = (on(style, color), color.parse().unwrap());
            let paper = Rgba([red, green, blue, 255]);
            let last = decode(&gif(&game, &look).unwrap()).0.pop().unwrap().picture;
            let sheet = image::load_from_memory(&sheet_with(&game, &look).unwrap()).unwrap();
            assert_eq!([last[(0, 0)], sheet.into_rgba8()[(0, 0)]], [paper; 2]);
            for third in [0..160, 160..320, 320..480] {
                let caption = third.flat_map(|x| (445..480).map(move |y| (x, y)));
                let strong = caption.filter(|&at| contrast(last[at], paper) >= 4.0);
                assert!(strong.count() > 30, "{style} on {color}");
            }
        }
    }
}

#[test]
fn a_transparent_picture_has_no_halo_and_its_shadow_only_darkens() {
    let [game, ..] = games();
    for style in [Style::Wood, Style::Marbles] {
        let look = on(style, "transparent");
        let exact = first_frame(&game, &look);
        let sheer: Vec<_> = exact.pixels().filter(|pixel| (1..60).contains(&pixel[3])).collect();
        let black = sheer.iter().filter(|pixel| pixel.0[..3] == [0; 3]).count();
        assert!(black > 3000 && black > sheer.len() * 9 / 10);

        let shown = decode(&gif(&game, &look).unwrap()).0.remove(0).picture;
        for y in 30..400 {
            let row = || (0..480).map(|x| shown[(x, y)]).filter(|pixel| pixel[3] > 0);
            // Wood has less blue than any paper, and more red than its shadow.
            for edge in [row().next().unwrap(), row().next_back().unwrap()] {
                assert!(edge[2] < 110 && edge[0] > 20, "{style}, row {y}: {edge:?}");
            }
        }
    }
}

#[test]
fn pegs_take_their_color_and_the_one_that_jumps_has_another() {
    let [game, ..] = games();
    let count = |look: &Look, has_color: fn([u8; 4]) -> bool| {
        first_frame(&game, look).pixels().filter(|pixel| has_color(pixel.0)).count()
    };
    let is_green = |[red, green, blue, _]: [u8; 4]| green / 2 > red.max(blue) && green > 60;
    let is_blue = |[red, green, blue, _]: [u8; 4]| blue / 2 > red && blue > green && blue > 60;
    for &style in Style::ALL {
        let mut look = look(style);
        assert!(count(&look, is_green) < 4000);
        look.peg_color = "#00a000".parse().ok();
        assert!(count(&look, is_green) > 12_000 && count(&look, is_blue) == 0, "{style}");
    }
    let mut amber = look(Style::Diagram);
    amber.peg_color = "#f4ae2e".parse().ok();
    assert!((300..2000).contains(&count(&amber, is_blue)));
}

#[test]
fn a_bare_or_tiny_picture_has_nothing_but_the_board() {
    let [game, ..] = games();
    // Only the board is in color, and only lettering is dark and gray. The mover's arrow is black.
    let has_lettering = |picture: RgbaImage| {
        let is_gray =
            |[red, green, blue, _]: [u8; 4]| red.abs_diff(green) < 6 && red.abs_diff(blue) < 9;
        picture.pixels().any(|pixel| is_gray(pixel.0) && (40..150).contains(&pixel[0]))
    };
    let last = |look: &Look| decode(&gif(&game, look).unwrap()).0.pop().unwrap().picture;
    let mut look = on(Style::Diagram, "white");
    assert!(has_lettering(last(&look)));
    look.size = 100;
    assert!(!has_lettering(last(&look)));
    (look.size, look.bare) = (480, true);
    assert!(!has_lettering(last(&look)));
}

#[test]
fn wood_labels_its_holes_and_points_the_way() {
    let [game, ..] = games();
    let mut look = on(Style::Wood, "navy");
    look.peg_color = "#4060ff".parse().ok();
    let count = |look: &Look, has_color: fn([u8; 4]) -> bool| {
        let picture = first_frame(&game, look);
        picture.pixels().take(480 * 430).filter(|pixel| has_color(pixel.0)).count()
    };
    let is_label =
        |[red, green, blue, _]: [u8; 4]| red > 215 && green > 180 && (160..190).contains(&blue);
    assert!(count(&look, is_label) > 33 * 5);
    look.bare = true;
    assert!(count(&look, is_label) < 5);
    assert!(count(&look, |pixel| pixel == [255; 4]) > 40);
}

#[test]
fn loops_count_every_play() {
    let sandbox = Sandbox::new();
    let cases = [
        ("", gif::Repeat::Infinite, 0),
        ("--no-loop", gif::Repeat::Finite(0), 1),
        ("--loops 1", gif::Repeat::Finite(0), 1),
        ("--loops 3", gif::Repeat::Finite(2), 3),
    ];
    for (flags, repeats, plays) in cases {
        sandbox.ok(&format!("evolve plus --seed 1 --size 64 --apng {flags} --out here"));
        for name in ["here/game", "here/evolution"] {
            let read = |end: &str| fs::read(sandbox.path(&format!("{name}.{end}"))).unwrap();
            assert_eq!(decode(&read("gif")).1, repeats);
            let apng = png::Decoder::new(std::io::Cursor::new(read("png"))).read_info().unwrap();
            assert_eq!(apng.info().animation_control.unwrap().num_plays, plays);
        }
    }
}

#[test]
fn the_script_for_ffmpeg_gives_each_frame_its_time_in_the_gif() {
    let sandbox = Sandbox::new();
    sandbox.ok("evolve plus --seed 1 --style wood --size 64 --frames --out here");
    for (frames, gif) in [("frames", "game.gif"), ("evolution-frames", "evolution.gif")] {
        let shown = decode(&fs::read(sandbox.path("here").join(gif)).unwrap()).0;
        let script = sandbox.read(&format!("here/{frames}.ffconcat"));
        let lines: Vec<_> =
            script.strip_prefix("ffconcat version 1.0\n").unwrap().lines().collect();
        let mut delays = BTreeMap::<_, u16>::new();
        for [file, duration] in lines.as_chunks().0 {
            let seconds: f64 = duration.strip_prefix("duration ").unwrap().parse().unwrap();
            *delays.entry(file.to_string()).or_default() += (100.0 * seconds).round() as u16;
        }
        let file = |number: usize| format!("file '{frames}/frame-{number:04}.png'");
        assert_eq!(delays, (0..).map(file).zip(shown.iter().map(|frame| frame.delay)).collect());
        assert!(lines.iter().step_by(2).is_sorted());
        // What ffmpeg does with the last two entries hardly matters.
        assert!(lines.iter().rev().step_by(2).take(2).all(|&line| line == "duration 0.04"));
        assert_eq!(sandbox.files(&format!("here/{frames}")).len(), shown.len());
    }
}

#[test]
fn every_plot_follows_the_background() {
    let sandbox = Sandbox::new();
    for (background, paper) in [("'#101014'", Some("#101014")), ("transparent", None)] {
        let flags = format!("--background {background} --out here");
        sandbox.ok(&format!("evolve triangle --seed 1 --size 64 --analyze {flags}"));
        sandbox.ok(&format!(
            "compare triangle --runs 8 --population 20,30 --survivors 2,3 --analyze {flags}"
        ));
        let files = sandbox.files("here");
        let plots = files.keys().filter_map(|name| name.to_str()?.strip_suffix(".svg"));
        let plots: Vec<_> = plots.filter(|&name| name != "moves").collect();
        assert_eq!(plots.len(), 9, "{plots:?}");
        for name in plots {
            let svg = sandbox.read(&format!("here/{name}.svg"));
            let ground = svg.split_once(r#"<rect width="100%" height="100%" fill=""#);
            assert_eq!(ground.map(|(_, rest)| &rest[..7]), paper, "{name}");
            let Rgb([red, green, blue]) =
                svg.split_once(" fill=\"").unwrap().1[..7].parse().unwrap();
            assert!(
                contrast(Rgba([red, green, blue, 255]), Rgba([16, 16, 20, 255])) > 4.0,
                "{name}"
            );
            assert!(!svg.contains("#6d6a63") && !svg.contains("#23262b"), "{name}");
        }
    }
}
