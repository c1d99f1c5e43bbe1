//! Holds the product to what it has released: a listing of that surface, which may only grow.

mod command;
mod library;

use std::collections::BTreeSet;

use crate::Result;
use crate::shell::{self, step};

const LISTING: &str = "tests/released-surface.txt";

/// One line for each thing that a program can rely on.
type Surface = BTreeSet<String>;

/// Fails if something that was released is gone, or has another shape.
pub fn check() -> Result {
    step("The released surface");
    let (released, current) = (listed()?, current()?);
    refuse_breaks(&released, &current)?;
    println!("All {} released items hold. {} are new.", released.len(), current.len() - released.len());
    Ok(())
}

/// Adds what is new to the listing. It removes nothing.
pub fn record() -> Result {
    let current = current()?;
    refuse_breaks(&listed()?, &current)?;
    shell::write(LISTING, current.into_iter().map(|line| line + "\n").collect::<String>())
}

fn listed() -> Result<Surface> {
    Ok(shell::read(LISTING)?.lines().map(str::to_owned).collect())
}

fn current() -> Result<Surface> {
    let mut surface = library::items()?;
    surface.extend(command::items()?);
    Ok(surface)
}

fn refuse_breaks(released: &Surface, current: &Surface) -> Result {
    let broken: Vec<&str> = released.difference(current).map(String::as_str).collect();
    if broken.is_empty() {
        return Ok(());
    }
    Err(format!("These were released, and are gone or have changed. Bring them back:\n  {}", broken.join("\n  ")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_surface_may_grow_and_may_not_shrink() {
        let surface = |lines: &[&str]| lines.iter().map(|&line| line.to_owned()).collect::<Surface>();
        let released = surface(&["rule secret", "flag review --watch"]);
        assert_eq!(refuse_breaks(&released, &surface(&["rule secret", "rule new", "flag review --watch"])), Ok(()));
        assert!(refuse_breaks(&released, &surface(&["rule secret"])).unwrap_err().contains("flag review --watch"));
    }
}
