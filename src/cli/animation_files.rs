//! The files that one animation is written as.

use std::path::Path;

use anyhow::Result;

use crate::files::{self, Draft};
use crate::render::{Animation, Look};
use crate::sorting::distinct;

/// What the picture flags ask for.
pub struct Drawing {
    pub look: Look,
    pub apng: bool,
    pub frames: bool,
    pub open: bool,
}

pub struct AnimationFiles {
    pub gif: &'static str,
    pub apng: &'static str,
    /// The folder for the frames. Their durations stand beside it, so that it holds only pictures.
    pub frames: &'static str,
}

impl AnimationFiles {
    /// What may be replaced in a folder. How many frames will come is not known yet, so this has
    /// the first and those that are there.
    pub fn names(&self, drawing: &Drawing, folder: &Path) -> Vec<String> {
        let mut names = vec![self.gif.to_owned()];
        names.extend(drawing.apng.then(|| self.apng.to_owned()));
        if drawing.frames {
            let held = files::names_in(&folder.join(self.frames));
            let held = held.map(|name| format!("{}/{name}", self.frames));
            names.extend(
                held.filter(|name| self.is_frame(name)).chain([self.frame(0), self.durations()]),
            );
        }
        distinct(names)
    }

    pub fn write(&self, animation: &Animation, drawing: &Drawing, draft: &mut Draft) -> Result<()> {
        draft.write(self.gif, animation.gif()?)?;
        if drawing.apng {
            draft.write(self.apng, animation.apng()?)?;
        }
        if drawing.frames {
            for (number, png) in animation.frames().enumerate() {
                draft.write(&self.frame(number), png?)?;
            }
            draft.write(&self.durations(), animation.ffconcat(|number| self.frame(number)))?;
        }
        Ok(())
    }

    fn is_frame(&self, name: &str) -> bool {
        let digits = name.trim_matches(|c: char| !c.is_ascii_digit());
        digits.parse().is_ok_and(|number| self.frame(number) == name)
    }

    fn frame(&self, number: usize) -> String {
        format!("{}/frame-{number:04}.png", self.frames)
    }

    pub fn durations(&self) -> String {
        format!("{}.ffconcat", self.frames)
    }
}
