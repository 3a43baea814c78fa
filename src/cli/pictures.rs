//! The flags that say how a game is drawn.

use std::path::Path;

use anyhow::Result;
use clap::Args;

use super::game_folder::{Contents, Drawing, GameFolder};
use super::{flags, terminal};
use crate::render::{Look, Style};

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
    #[command(flatten)]
    force: flags::Force,
}

impl PictureFlags {
    fn look(&self) -> Look {
        Look { style: self.style, size: self.size, speed: self.speed, looping: !self.no_loop }
    }

    /// The flags that draw the same pictures again, each after a space.
    pub fn repeated(&self) -> String {
        let (Look { style, size, speed, looping }, usual) = (self.look(), Look::default());
        let flags = [
            (style != usual.style, format!(" --style {style}")),
            (size != usual.size, format!(" --size {size}")),
            (speed != usual.speed, format!(" --speed {speed}")),
            (!looping, " --no-loop".to_owned()),
            (self.frames, " --frames".to_owned()),
        ];
        flags.into_iter().filter_map(|(is_given, flag)| is_given.then_some(flag)).collect()
    }

    /// Checks the flags and the folder, so that no search is wasted.
    pub fn prepare(&self, folder: &Path, contents: Contents) -> Result<GameFolder> {
        let Self { frames, open, force: flags::Force { force }, .. } = *self;
        self.look().check()?;
        let drawing = Drawing { look: self.look(), frames, open };
        GameFolder::prepare(folder, contents, drawing, force)
    }

    /// The same, for a command that draws only if it is given a folder.
    pub fn prepare_if(&self, out: Option<&Path>, contents: Contents) -> Result<Option<GameFolder>> {
        self.look().check()?;
        if out.is_none() && (self.look() != Look::default() || self.frames || self.open) {
            terminal::note("pictures are drawn only with --out DIR");
        }
        out.map(|folder| self.prepare(folder, contents)).transpose()
    }
}
