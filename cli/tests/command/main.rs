//! The command as a user runs it: files in, text, files and an exit status out.

mod ci;
mod evidence;
mod folders;
mod gate;
mod hook;
mod init;
mod layers;
mod mcp;
mod one_plan;
mod opinions;
mod people;
mod project;
#[cfg(unix)]
mod running;
mod support;
mod testing;
mod verify;
mod writing;
