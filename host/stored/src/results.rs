//! A game's best results, for each set of options.

use std::collections::BTreeSet;
use std::path::PathBuf;

use cabinet_session::{Recording, options};
use cabinet_ui::{KEPT_RESULTS, RunResult, seconds_since_1970};
use plugin_api::wire::Description;
use serde::{Deserialize, Serialize};

use crate::file::{self, Contents, Unreadable};
use crate::{Profile, file_name, player, runs};

const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize, Default)]
struct Results {
    results: Vec<RunResult>,
}

impl Contents for Results {
    const MAX_BYTES: usize = 64 << 20;

    fn parse(bytes: &[u8]) -> Result<Self, Unreadable> {
        file::parse_json(bytes, FORMAT)
    }

    fn to_bytes(&self) -> Vec<u8> {
        file::json_bytes(self, FORMAT)
    }
}

/// Best first.
pub fn load(profile: &Profile, id: &str) -> Vec<RunResult> {
    let mut results =
        file::load::<Results>(profile, &path(profile, id)).unwrap_or_default().results;
    // Release 1.0 put a quicker loss first.
    results.sort_by_key(RunResult::rank);
    results
}

pub fn replay(profile: &Profile, id: &str, result: &RunResult) -> Option<PathBuf> {
    let name = file_name(result.replay.as_ref()?) + ".replay";
    Some(profile.of_game("replays", id, "").join(name))
}

fn path(profile: &Profile, id: &str) -> PathBuf {
    profile.of_game("results", id, ".json")
}

/// Puts a name on the result that was entered last.
pub fn sign_newest(profile: &Profile, id: &str, name: &str) {
    file::update(profile, &path(profile, id), |mut all: Option<Results>| {
        let results = all.iter_mut().flat_map(|it| &mut it.results);
        results.max_by_key(|it| it.time).into_iter().for_each(|newest| newest.name = name.into());
        all
    });
}

/// Enters a run that has ended. Returns its place from 1, if it is among the best. A loss with no
/// points has one only if it beats another.
pub fn enter(profile: &Profile, game: &Description, run: &Recording, won: bool) -> Option<usize> {
    let choices = options::choices(game, &run.setup).into_iter();
    let mut entry = RunResult {
        options: choices.map(|choice| (choice.name, choice.value)).collect(),
        won,
        score: run.score,
        ticks: run.end,
        seed: run.setup.seed,
        assisted: run.assisted || run.label.is_slowed,
        time: seconds_since_1970(),
        name: player::load(profile).name,
        day: run.label.day,
        replay: Some(uuid::Uuid::new_v4().to_string()),
    };
    let (own_replay, mut place, mut beaten) =
        (replay(profile, &game.id, &entry)?, None, Vec::new());
    let entered = file::update(profile, &path(profile, &game.id), |results: Option<Results>| {
        let mut results = results.unwrap_or_default().results;
        let mut rivals: Vec<RunResult> =
            results.extract_if(.., |it| it.is_among(game, &run.setup, entry.day)).collect();
        rivals.sort_by_key(RunResult::rank);
        let better = rivals.iter().filter(|rival| rival.rank() <= entry.rank()).count();
        if better < KEPT_RESULTS {
            // The recording comes first, so that no entry ever names one that is not whole.
            entry.replay.take_if(|_| !runs::write(profile, &own_replay, run.clone()));
            place = (won || entry.score > 0 || better < rivals.len()).then_some(better + 1);
            rivals.insert(better, entry);
            beaten = rivals.split_off(KEPT_RESULTS.min(rivals.len()));
        }
        // Of each earlier day's challenge, the best stays.
        let mut days = BTreeSet::new();
        let mut is_spare = |day: u64| Some(day) < run.label.day && !days.insert(day);
        beaten.extend(results.extract_if(.., |it| it.day.is_some_and(&mut is_spare)));
        results.extend(rivals);
        results.sort_by_key(RunResult::rank);
        Some(Results { results })
    });
    let unused = beaten.iter().filter_map(|entry| replay(profile, &game.id, entry));
    let unused: Vec<PathBuf> = if entered { unused.collect() } else { vec![own_replay] };
    unused.into_iter().for_each(|replay| _ = profile.disk.remove(&replay));
    place.filter(|_| entered)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use plugin_api::wire::OptionInfo;

    use super::*;

    fn game(options: &[&str]) -> Description {
        let option =
            |name: &&str| OptionInfo { name: name.to_string(), max: 99, ..OptionInfo::default() };
        Description {
            id: "game".into(),
            options: options.iter().map(option).collect(),
            ..Description::default()
        }
    }

    fn run(laps: i32, score: i64, assisted: bool) -> Recording {
        let mut run = Recording::default();
        (run.setup.options, run.score, run.assisted) =
            ([("laps".into(), laps)].into(), score, assisted);
        run
    }

    fn scores(profile: &Profile, game: &Description, laps: i32) -> Vec<i64> {
        load(profile, "game")
            .iter()
            .filter(|it| it.is_among(game, &run(laps, 0, false).setup, None))
            .map(|it| it.score)
            .collect()
    }

    #[test]
    fn the_best_five_stay_for_each_set_of_options_with_wins_and_unaided_runs_first() {
        let folder = tempfile::tempdir().unwrap();
        let (profile, laps) = (Profile::at(folder.path()), game(&["laps"]));
        let runs = [
            (10, true, false),
            (99, false, false),
            (50, true, true),
            (30, true, false),
            (1, false, false),
            (20, true, false),
            (0, false, false),
        ];
        let places = runs
            .map(|(score, won, assisted)| enter(&profile, &laps, &run(1, score, assisted), won));
        assert_eq!(places, [Some(1), Some(2), Some(2), Some(1), Some(5), Some(2), None]);
        assert_eq!(enter(&profile, &laps, &run(2, 7, false), false), Some(1));

        assert_eq!(
            (scores(&profile, &laps, 1), scores(&profile, &laps, 2)),
            (vec![30, 20, 10, 50, 99], vec![7])
        );
        assert_eq!(scores(&profile, &game(&["laps", "new"]), 2), [7]);
        let replays = fs::read_dir(folder.path().join("replays/game")).unwrap().flatten();
        assert_eq!(replays.filter(|file| file.path().extension().is_some()).count(), 6);
    }

    #[test]
    fn a_longer_loss_is_better_and_a_first_one_with_no_points_is_no_best() {
        let folder = tempfile::tempdir().unwrap();
        let profile = Profile::at(folder.path());
        let places = [(180, false), (780, false), (60, false), (900, true), (300, true)].map(
            |(ticks, won)| {
                let mut run = run(1, 0, false);
                run.end = ticks;
                enter(&profile, &game(&[]), &run, won)
            },
        );
        assert_eq!(places, [None, Some(1), None, Some(1), Some(1)]);
        let ticks = Vec::from_iter(load(&profile, "game").iter().map(|it| it.ticks));
        assert_eq!(ticks, [300, 900, 780, 180, 60]);
    }

    #[test]
    fn each_day_has_its_own_results_and_an_earlier_one_keeps_its_best() {
        let folder = tempfile::tempdir().unwrap();
        let profile = Profile::at(folder.path());
        let places = [(None, 9), (Some(5), 3), (Some(5), 4), (Some(6), 1), (Some(6), 2)].map(
            |(day, score)| {
                let mut run = run(1, score, false);
                run.label.day = day;
                enter(&profile, &game(&[]), &run, true)
            },
        );
        assert_eq!(places, [Some(1); 5]);
        assert_eq!(Vec::from_iter(load(&profile, "game").iter().map(|it| it.score)), [9, 4, 2, 1]);
    }

    #[test]
    fn hosts_that_write_at_once_lose_none_of_each_others() {
        let folder = tempfile::tempdir().unwrap();
        std::thread::scope(|scope| {
            for host in 0..4 {
                let profile = Profile::at(folder.path());
                scope.spawn(move || {
                    (0..10).for_each(|n| {
                        _ = enter(&profile, &game(&["laps"]), &run(10 * host + n, 1, false), true)
                    })
                });
            }
        });
        assert_eq!(load(&Profile::at(folder.path()), "game").len(), 40);
    }

    #[test]
    fn a_damaged_file_is_set_aside_and_a_newer_one_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let profile = Profile::at(folder.path());
        let (file, read) =
            (path(&profile, "game"), |file: &PathBuf| fs::read_to_string(file).unwrap());
        fs::create_dir(folder.path().join("results")).unwrap();
        for (number, damage) in [(1, "{\"format\": 1, \"resu"), (2, "")] {
            fs::write(&file, damage).unwrap();
            assert_eq!(enter(&profile, &game(&[]), &run(0, 1, false), true), Some(1));
            assert_eq!(read(&file.with_added_extension(format!("damaged-{number}"))), damage);
            assert!(profile.take_warnings()[0].contains("has been set aside"));
        }
        let newer = "{\"format\": 2, \"boards\": []}";
        fs::write(&file, newer).unwrap();
        assert_eq!(
            (enter(&profile, &game(&[]), &run(0, 1, false), true), read(&file)),
            (None, newer.into())
        );
        assert!(profile.take_warnings()[0].contains("newer version"));
    }
}
