//! Prints the licences for a package of Cabinet: `licences FOLDER TARGET`.

use std::env;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, folder, target] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("give the folder of Cabinet's app, and a target".into());
    };
    let notices = cabinet_licences::of_dependencies(folder.as_ref(), target)?;
    print!("{}{}", cabinet_licences::OWN, String::from_iter(notices));
    Ok(())
}
