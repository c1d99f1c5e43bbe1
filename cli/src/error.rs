//! Why a command gave no answer. Each error's text names the cause and the place.

use std::path::{Path, PathBuf};
use std::{fmt, io};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug)]
pub enum Error {
    /// The system could not read, write or list something.
    Io {
        action: &'static str,
        place: String,
        cause: io::Error,
    },
    /// The core refused an input. `place` is the file or the argument that it came from.
    Refused {
        place: Option<String>,
        cause: planproof::Error,
    },
    /// An output would have replaced a file that is being read.
    ReplacesInput(PathBuf),
    /// An output would have replaced a file that Planproof did not write.
    ReplacesForeignFile(PathBuf),
    /// An agent named a path outside its project.
    OutsideProject {
        path: PathBuf,
        root: PathBuf,
    },
    /// The arguments are wrong, or name something that is not there.
    Usage(String),
    /// The input is sound, and does not hold what the command needs.
    Lacking(String),
    Database(String),
    /// A model was asked, and gave no answer that could be used.
    NoOpinion {
        asked: String,
        reason: String,
    },
    /// Something that Planproof relies on has failed: a variable, a program, a connection.
    Environment(String),
}

impl Error {
    pub fn io(action: &'static str, path: &Path, cause: io::Error) -> Self {
        Self::Io { action, place: path.display().to_string(), cause }
    }

    pub fn refused(place: impl fmt::Display, cause: planproof::Error) -> Self {
        Self::Refused { place: Some(place.to_string()), cause }
    }

    pub fn usage(message: impl Into<String>) -> Self {
        Self::Usage(message.into())
    }
}

impl From<planproof::Error> for Error {
    fn from(cause: planproof::Error) -> Self {
        Self::Refused { place: None, cause }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io { action, place, cause } => write!(f, "Cannot {action} {place}: {cause}."),
            Self::Refused { place: Some(place), cause } => write!(f, "{place}: {cause}"),
            Self::Refused { place: None, cause } => write!(f, "{cause}"),
            Self::ReplacesInput(path) => {
                write!(f, "{} is what is being read. Name another file for the output.", path.display())
            }
            Self::ReplacesForeignFile(path) => write!(
                f,
                "{} is not an earlier output of this kind, so it is left as it is. Remove it, or name another file.",
                path.display()
            ),
            Self::OutsideProject { path, root } => {
                write!(f, "{} is outside the project. Give a path inside {}.", path.display(), root.display())
            }
            Self::NoOpinion { asked, reason } => write!(f, "No second opinion from {asked}. {reason}"),
            Self::Usage(message) | Self::Lacking(message) | Self::Database(message) | Self::Environment(message) => {
                f.write_str(message)
            }
        }
    }
}

impl std::error::Error for Error {}
