//! The errors of saving a preset.

use std::io;
use std::path::PathBuf;

use crate::document::NodeId;

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("Cannot read {}: {source}", path.display())]
    Read { path: PathBuf, source: io::Error },
    #[error("Cannot write {}: {source}", path.display())]
    Write { path: PathBuf, source: io::Error },
    #[error("Cannot save a preset as {}: that is the name of a bundle. Use Export to write one.", .0.display())]
    BundlePath(PathBuf),
    #[error("{} differs from the bundle's node file of that name. Save in another directory.", .0.display())]
    NodeFileConflict(PathBuf),
    #[error("Cannot save the sub-system as {}: that file is open, so it would contain itself.", .0.display())]
    SelfReference(PathBuf),
    #[error("Cannot save node `{0}`: it contains no readable effect.")]
    EmptySubsystem(NodeId),
}
