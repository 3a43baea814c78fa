//! The flags that say how a game is drawn, and the files that it is drawn into.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;

use super::{flags, terminal};
use crate::files;
use crate::render::{self, Look, Style};
use crate::rules::Game;

#[derive(Args)]
#[command(next_help_heading = "Pictures")]
pub struct PictureFlags {
    /// Shaded circles with arrows, or clay pegs on wood
    #[arg(long, default_value = "diagram", ignore_case = true, value_parser = flags::one_of::<Style>(&["diagram", "wood"]))]
    pub style: Style,
    /// The GIF's width and height, 64 to 4096
    #[arg(long, value_name = "PIXELS", default_value_t = Look::default().size, allow_negative_numbers = true)]
    size: u32,
    /// A multiple of the usual pace, 0.05 to 20
    #[arg(long, default_value_t = Look::default().speed, allow_negative_numbers = true)]
    speed: f32,
    /// Play the GIF once
    #[arg(long)]
    no_loop: bool,
    /// Also write each frame as a PNG file
    #[arg(long)]
    frames: bool,
    /// Open the GIF when it is written
    #[arg(long)]
    open: bool,
}

impl PictureFlags {
    fn look(&self) -> Look {
        Look { style: self.style, size: self.size, speed: self.speed, looping: !self.no_loop }
    }

    /// Checks the flags and the folder, so that no search is wasted.
    pub fn prepare(&self, folder: Option<&Path>) -> Result<()> {
        self.look().check()?;
        if folder.is_none() && (self.look() != Look::default() || self.frames || self.open) {
            terminal::note("pictures are drawn only with --out DIR");
        }
        Ok(folder.map_or(Ok(()), files::prepare)?)
    }

    /// Writes a game's record, GIF, table and sheet, and returns a line that says where.
    pub fn write(&self, folder: &Path, game: &Game, record: &[u8]) -> Result<String> {
        let gif = folder.join("game.gif");
        if fs::read(folder.join("game.json")).is_ok_and(|held| held != record) {
            // These would describe the game that is being replaced.
            for name in ["history.csv", "history.svg"] {
                let _ = fs::remove_file(folder.join(name));
            }
            remove_frames(folder, 0);
        }
        files::write(&folder.join("game.json"), record)?;
        files::write(&gif, render::gif(game, &self.look())?)?;
        files::write(&folder.join("steps.md"), render::steps_markdown(game))?;
        files::write(&folder.join("steps.png"), render::sheet(game)?)?;
        if self.frames {
            self.write_frames(folder, game)?;
        }
        if self.open {
            terminal::open(&gif);
        }
        Ok(terminal::whereabouts("GIF", &gif))
    }

    fn write_frames(&self, folder: &Path, game: &Game) -> Result<()> {
        files::prepare(&folder.join("frames"))?;
        let frames = render::frames(game, &self.look())?;
        remove_frames(folder, frames.len());
        frames
            .enumerate()
            .try_for_each(|(number, png)| Ok(files::write(&frame_path(folder, number), png?)?))
    }
}

fn frame_path(folder: &Path, number: usize) -> PathBuf {
    folder.join("frames").join(format!("frame-{number:04}.png"))
}

/// Removes an earlier animation's frames from this number on.
fn remove_frames(folder: &Path, mut number: usize) {
    while fs::remove_file(frame_path(folder, number)).is_ok() {
        number += 1;
    }
}
