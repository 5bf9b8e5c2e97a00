//! The benchmark's scenes, which would time the wrong thing if they were broken.

use crate::harness::Cabinet;

#[test]
fn a_million_cubes_fit_in_a_state_with_no_warning() {
    let ran = Cabinet::new().call(&["run", "swarm", "--set=cubes=1000000", "--ticks=1"]).success();
    assert_eq!(ran.stderr, "");
}

#[test]
fn the_town_has_all_its_files_and_its_people_walk() {
    let cabinet = Cabinet::new();
    let [early, late] = ["--ticks=1", "--ticks=60"].map(|ticks| {
        let picture = ["--screenshot=town.png", "--size=160x90", "--quality=low"];
        let report = cabinet.run("swarm", &[&["--set=town=1600", ticks], &picture[..]].concat());
        assert_eq!(report["warnings"].as_array().unwrap().len(), 0, "{}", report["warnings"]);
        report["state"]["town"]["villagers"].as_array().unwrap().clone()
    });
    assert_eq!(early.len(), 50);
    assert!(early.iter().zip(&late).all(|(early, late)| early["position"] != late["position"]));
}
