//! The list of the files that peglab wrote into a folder, with what it wrote in each.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Component, Path};

use serde::{Deserialize, Serialize};

/// A file's length and CRC-32. It guards against accidents, so it need not resist forgery.
pub(super) type Checksum = (u64, u32);

#[derive(Serialize, Deserialize)]
pub(super) struct Ledger {
    pub format: u64,
    /// By path from the folder, with `/` on every platform.
    pub files: BTreeMap<String, Checksum>,
    /// While files are being swapped, those that were there before. After a kill, either may be.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub earlier: BTreeMap<String, Checksum>,
}

impl Ledger {
    const FORMAT: u64 = 1;

    pub fn new(files: BTreeMap<String, Checksum>) -> Self {
        Self { format: Self::FORMAT, files, earlier: BTreeMap::new() }
    }

    /// Nothing, if the file is damaged, of a newer format, or names a file outside its folder.
    pub fn read(path: &Path) -> Option<Self> {
        let file = path.is_file().then(|| File::open(path))?.ok()?;
        let ledger: Self = serde_json::from_reader(BufReader::new(file)).ok()?;
        let is_inside = |name: &String| {
            Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
        };
        let mut names = ledger.files.keys().chain(ledger.earlier.keys());
        (ledger.format == Self::FORMAT && names.all(is_inside)).then_some(ledger)
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a ledger has only text for keys") + "\n"
    }
}

/// The checksum of a plain file. peglab makes no links, so a link has none.
pub(super) fn checksum(path: &Path) -> Option<Checksum> {
    let metadata = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file)?;
    let (mut file, mut crc) = (BufReader::new(File::open(path).ok()?), crc32fast::Hasher::new());
    while let bytes @ [_, ..] = file.fill_buf().ok()? {
        crc.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
    Some((metadata.len(), crc.finalize()))
}
