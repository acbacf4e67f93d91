use std::fs;
use std::io::{BufRead, BufReader};
use std::thread::sleep;
use std::time::{Duration, Instant};

use super::{Reader, folder, one_passage};
use crate::support::{PATIENCE, Process};

/// The watcher runs on real time, so there is no clock to advance.
#[track_caller]
fn wait_for(reader: &Reader, text: &str) {
    let start = Instant::now();
    while reader.fetch("doc-1").0 != text {
        assert!(start.elapsed() < PATIENCE, "{text:?} was never served");
        sleep(Duration::from_millis(20));
    }
}

#[test]
fn edits_are_served_and_stored_tasks_do_not_change() {
    let dir = folder(one_passage("One zebra."));
    let (file, reader) = (dir.path().join("own.json"), Reader::with(&dir));
    let inputs =
        [("document_fetch", "doc-1"), ("document_search", "zebra"), ("catholic_qa", "zebra")];
    let stored = inputs.map(|(skill, input)| reader.caller.send(skill, input));

    let modified = fs::metadata(&file).unwrap().modified().unwrap();
    fs::write(&file, one_passage("Two zebra.")).unwrap();
    fs::File::options().write(true).open(&file).unwrap().set_modified(modified).unwrap();
    wait_for(&reader, "Two zebra.");

    fs::write(dir.path().join("own.json.tmp"), one_passage("Renamed.")).unwrap();
    fs::rename(dir.path().join("own.json.tmp"), &file).unwrap();
    wait_for(&reader, "Renamed.");

    fs::remove_file(&file).unwrap();
    wait_for(&reader, "Document not found.");
    for reply in stored {
        assert!(reply.text.contains("Parish Handbook"));
        assert_eq!(reader.caller.get_task(&reply.task()["id"]).task(), reply.task());
    }
}

#[test]
#[cfg(unix)]
fn a_config_map_update_is_served() {
    use std::os::unix::fs::symlink;

    let (old, new) = (folder(one_passage("Old.")), folder(one_passage("New.")));
    let mount = tempfile::tempdir().unwrap();
    let at = |name| mount.path().join(name);
    symlink(&old, at("..data")).unwrap();
    symlink("..data/own.json", at("own.json")).unwrap();
    let reader = Reader::with(&mount);
    assert_eq!(reader.fetch("doc-1").0, "Old.");
    symlink(&new, at("..data_tmp")).unwrap();
    fs::rename(at("..data_tmp"), at("..data")).unwrap();
    wait_for(&reader, "New.");
}

#[test]
fn a_broken_edit_is_logged_and_the_last_good_data_stays() {
    let dir = folder(one_passage("Good."));
    let mut process = Process::serve(&["--quiet", "--fixtures", dir.path().to_str().unwrap()]);
    let caller = process.caller("mock-unlimited");
    let (lines, log) = std::sync::mpsc::channel();
    let stderr = BufReader::new(process.child.stderr.take().unwrap());
    std::thread::spawn(move || {
        stderr.lines().map_while(Result::ok).try_for_each(|l| lines.send(l))
    });

    for (content, logged, served) in [
        ("{\n\"documents\": 1}".into(), "own.json:2: documents", "Good."),
        (one_passage("Mended."), "fixtures reloaded", "Mended."),
    ] {
        fs::write(dir.path().join("own.json"), content).unwrap();
        while !log.recv_timeout(PATIENCE).unwrap().contains(logged) {}
        assert_eq!(caller.send("document_fetch", "doc-1").parts()[0]["text"], served);
    }
}
