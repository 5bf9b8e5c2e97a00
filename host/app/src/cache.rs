//! Clears away what the cache holds of games that are no longer played.

use std::fs;
use std::path::Path;
use std::time::Duration;

const KEPT_FOR: Duration = Duration::from_secs(30 * 24 * 60 * 60);
/// The ending of the file whose date is that of an entry's last use.
const USED: &str = "used";

/// Notes that a file or a folder is in use. If it is new, those beside it that have gone unused
/// for a month are removed.
pub fn note_use(entry: &Path) {
    let shelf = entry.with_file_name("");
    let _ =
        fs::create_dir_all(&shelf).and_then(|()| fs::write(entry.with_added_extension(USED), " "));
    if entry.exists() {
        return;
    }
    let is_old = |path: &Path| {
        let date = path.metadata().and_then(|it| it.modified()).ok();
        date.is_none_or(|date| date.elapsed().is_ok_and(|age| age > KEPT_FOR))
    };
    for path in fs::read_dir(shelf).into_iter().flatten().flatten().map(|it| it.path()) {
        if is_old(&path) && is_old(&path.with_added_extension(USED)) {
            let _ = fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path));
        }
    }
}

#[test]
fn only_what_has_gone_unused_for_a_month_is_removed() {
    let shelf = tempfile::tempdir().unwrap();
    let long_ago = std::time::SystemTime::now() - 2 * KEPT_FOR;
    for name in ["played", "forgotten", "forgotten.used"] {
        fs::File::create(shelf.path().join(name)).unwrap().set_modified(long_ago).unwrap();
    }
    note_use(&shelf.path().join("played"));
    note_use(&shelf.path().join("new"));
    let exists = |name| shelf.path().join(name).exists();
    assert_eq!(["played", "forgotten", "forgotten.used"].map(exists), [true, false, false]);
}
