//! A game or a run in motion, and the files that can be made of it.

use super::encode::{apng, gif, png};
use super::evolution;
use super::look::{Look, RenderError};
use super::scene::Film;
use crate::chronicle::Chronicle;
use crate::rules::Game;

/// The bytes of an animated GIF of a game.
pub fn gif(game: &Game, look: &Look) -> Result<Vec<u8>, RenderError> {
    Animation::of_game(game, look)?.gif()
}

/// A game or a run, laid out once and ready to be written in several formats.
///
/// ```
/// use peglab::evolution::{Settings, evolve};
/// use peglab::notation::built_in;
/// use peglab::render::{Animation, Look, Style};
///
/// let run = evolve(&built_in("triangle")?, Settings::default(), 1)?;
/// let mut look = Look::default();
/// look.style = Style::Wood;
/// look.background = Some("transparent".parse()?);
/// look.peg_color = Some("crimson".parse()?);
/// look.loops = Some(2);
/// let animation = Animation::of_game(&run.game, &look)?;
/// assert!(animation.gif()?.starts_with(b"GIF") && animation.apng()?.starts_with(b"\x89PNG"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Animation {
    film: Film,
    plays: Option<u32>,
}

impl Animation {
    /// A game, jump by jump.
    pub fn of_game(game: &Game, look: &Look) -> Result<Self, RenderError> {
        Ok(Self { film: (look.style.painter().film)(game, &look.design()?), plays: look.loops })
    }

    /// A run's survivors, generation by generation, over its score curve. A strategy that has no
    /// generations shows its best walk so far.
    ///
    /// At the usual pace it plays for under 40 seconds, however long the run was.
    pub fn of_run(chronicle: &Chronicle, look: &Look) -> Result<Self, RenderError> {
        chronicle.check()?;
        Ok(Self {
            film: evolution::film(chronicle, look.style, &look.design()?),
            plays: look.loops,
        })
    }

    /// The bytes of a GIF, which has at most 256 colors and no partly transparent pixel.
    pub fn gif(&self) -> Result<Vec<u8>, RenderError> {
        gif::encode(&self.film, self.plays).map_err(RenderError::encoding)
    }

    /// The bytes of an animated PNG, in full color and with real transparency.
    pub fn apng(&self) -> Result<Vec<u8>, RenderError> {
        apng::encode(&self.film, self.plays).map_err(RenderError::encoding)
    }

    /// The frames in full color, each as the bytes of a PNG file.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = Result<Vec<u8>, RenderError>> {
        let frame = |scene| png::full_color(&self.film.picture(scene));
        (0..self.film.scenes.len()).map(move |scene| frame(scene).map_err(RenderError::encoding))
    }

    /// The frames' durations as a script for ffmpeg's concat demuxer. `file` names each frame by
    /// its number from 0, with a path from the script's folder.
    pub fn ffconcat(&self, file: impl Fn(usize) -> String) -> String {
        /// One frame of the video, in hundredths of a second.
        const TICK: u16 = 4;
        let mut entries: Vec<_> =
            self.film.scenes.iter().map(|scene| scene.delay).enumerate().collect();
        // ffmpeg ignores the last file's duration, and some versions repeat the one before it.
        // Two short entries at the end make the last pause right in all of them.
        let last = entries.len() - 1;
        entries[last].1 -= 2 * TICK;
        entries.extend([(last, TICK); 2]);
        let entry = |(number, delay): (usize, u16)| {
            let name = file(number).replace('\'', r"'\''");
            format!("file '{name}'\nduration {:.2}\n", f64::from(delay) / 100.0)
        };
        "ffconcat version 1.0\n".to_owned() + &entries.into_iter().map(entry).collect::<String>()
    }
}
