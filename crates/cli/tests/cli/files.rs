//! Nothing is lost: what `-o` does to files, streams and links, and what a signal leaves behind.

use crate::common;

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::Command;

const UNIQUE: &str = ".4.22........231";
const SOLVED: &str = "3412214313244231\n";

fn command(args: &[&str]) -> Command {
    common::command(&common::path("puzzles"), args)
}

fn run(args: &[&str], input: &str) -> (i32, String, String) {
    common::run(command(args), input)
}

fn read(name: &str) -> String {
    fs::read_to_string(common::path("puzzles").join(name)).unwrap()
}

#[test]
fn a_file_is_replaced_only_by_a_complete_result() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.txt");
    let out = path.to_str().unwrap();
    fs::write(&path, UNIQUE).unwrap();
    assert_eq!(run(&["solve", out, "-o", out], "").0, 2);
    assert_eq!(run(&["check", UNIQUE, "--answer", out, "-o", out], "").0, 2);
    assert_eq!(
        command(&["solve", "-o", out])
            .stdin(fs::File::open(out).unwrap())
            .output()
            .unwrap()
            .status
            .code(),
        Some(2)
    );
    assert_eq!(run(&["solve", "4x4-unique.txt", "missing.txt", "-o", out], "").0, 1);
    assert_eq!(run(&["convert", "36x36-unique.txt", "--to", "line", "-o", out], "").0, 2);
    assert_eq!(run(&["convert", "4x4-bad.txt", "--to", "line", "-o", out], "").0, 5);
    assert_eq!(fs::read_to_string(out).unwrap(), UNIQUE);
    assert_eq!(run(&["solve", "4x4-unique.txt", "-o", out], "").0, 0);
    assert_eq!(fs::read_to_string(out).unwrap(), read("answers/4x4-unique.txt"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    let full = fs::File::options().write(true).open("/dev/full").unwrap();
    let output = command(&["solve", UNIQUE]).stdout(full).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"));
}

#[test]
fn a_closed_pipe_ends_endless_work_quietly() {
    let mut child = command(&["solve", "--all", "--to", "sdk", &".".repeat(81)]).spawn().unwrap();
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[cfg(unix)]
#[test]
fn a_signal_stops_a_search_or_a_wait_and_leaves_no_file() {
    use std::os::unix::process::ExitStatusExt;
    for (signal, number) in [("INT", None), ("TERM", Some(15)), ("HUP", Some(1))] {
        // Under `nohup`, say, every child ignores the signal, as it should.
        let probe = Command::new("sh").args(["-c", &format!("kill -{signal} $$")]).status();
        if number.is_some() && probe.unwrap().success() {
            continue;
        }
        for endless in [".".repeat(256), String::new()] {
            let folder = tempfile::tempdir().unwrap();
            let mut child = command(&["count", "-o", folder.path().join("out").to_str().unwrap()])
                .spawn()
                .unwrap();
            let mut input = child.stdin.take().unwrap();
            // The fault of the first line shows that the work has begun.
            write!(input, "{}\n{UNIQUE}\n#\n{endless}\n", ".1".repeat(40)).unwrap();
            let mut errors = BufReader::new(child.stderr.take().unwrap());
            errors.read_line(&mut String::new()).unwrap();
            Command::new("sh")
                .args(["-c", &format!("kill -{signal} {}", child.id())])
                .status()
                .unwrap();
            let status = child.wait().unwrap();
            assert_eq!((status.signal(), status.code()), (number, number.is_none().then_some(130)));
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_stream_that_leads_to_a_file_is_added_to() {
    for stream in ["/dev/stdout", "/dev/stderr"] {
        let log = tempfile::NamedTempFile::new().unwrap();
        fs::write(&log, "earlier\n").unwrap();
        let open = || fs::File::options().append(true).open(&log).unwrap();
        let mut command = command(&["solve", UNIQUE, "-o", stream]);
        if stream == "/dev/stdout" {
            command.stdout(open())
        } else {
            command.stderr(open())
        };
        assert!(command.status().unwrap().success());
        assert_eq!(fs::read_to_string(&log).unwrap(), format!("earlier\n{SOLVED}"));
    }
}

#[cfg(unix)]
#[test]
fn links_and_owners_are_kept_and_the_old_file_is_never_written_into() {
    use std::os::unix::fs::{MetadataExt, chown, symlink};
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let solve_to = |name: &str| {
        assert_eq!(run(&["solve", UNIQUE, "-o", path(name).to_str().unwrap()], "").0, 0)
    };

    symlink("target", path("dangling")).unwrap();
    solve_to("dangling");
    assert!(path("dangling").is_symlink() && fs::read_to_string(path("target")).unwrap() == SOLVED);

    fs::write(path("first"), "a longer text than the solution is").unwrap();
    fs::hard_link(path("first"), path("second")).unwrap();
    solve_to("first");
    assert_eq!(fs::read_to_string(path("first")).unwrap(), SOLVED);
    assert!(fs::read_to_string(path("second")).unwrap().starts_with("a longer"));

    // Only root can give a file away.
    fs::write(path("theirs"), "old").unwrap();
    if chown(path("theirs"), Some(12345), None).is_ok() {
        solve_to("theirs");
        assert_eq!(
            (
                fs::metadata(path("theirs")).unwrap().uid(),
                fs::read_to_string(path("theirs")).unwrap()
            ),
            (12345, SOLVED.into())
        );
    }
}

#[test]
fn a_note_says_when_other_programs_will_not_open_the_result() {
    let (code, _, errors) = run(&["convert", "--to", "ipuz", UNIQUE, UNIQUE], "");
    assert!(code == 0 && errors.contains("only one ipuz document"), "{errors}");
    let (code, _, errors) =
        run(&["convert", "--to", "solo", "--relabel", "1-36", "36x36-unique.txt"], "");
    assert!(code == 2 && errors.contains("cannot hold a 36×36"), "{errors}");
    assert_eq!(run(&["convert", "--to", "ipuz", UNIQUE], "").2, "");
}

#[test]
fn a_box_shape_survives_a_pipe() {
    for shape in ["2x8", "2x3", "3x2"] {
        let made = run(&["generate", "--box", shape, "--seed", "5"], "").1;
        assert!(made.starts_with(&format!("# box: {shape}\n")));
        let (code, _, errors) = run(&["solve"], &made);
        assert_eq!((code, errors.as_str()), (0, ""));
    }
}

#[test]
fn a_proof_is_written_only_for_one_puzzle_that_has_a_verdict_to_prove() {
    let folder = tempfile::tempdir().unwrap();
    let name = folder.path().join("proof");
    let prove = |args: &[&str]| {
        let (code, out, _) =
            run(&[&["solve", "--proof", name.to_str().unwrap()], args].concat(), "");
        (code, fs::read_dir(&folder).unwrap().count(), out)
    };
    assert_eq!(prove(&[UNIQUE, UNIQUE]), (2, 0, String::new()));
    assert!(matches!(prove(&["4x4-multiple.txt"]), (3, 0, _)));
    assert!(matches!(prove(&["16x16-hard-unique.txt", "--max-steps", "1"]), (6, 0, _)));
    assert_eq!(prove(&[UNIQUE]), (0, 2, SOLVED.into()));
    for other in [
        &["4x4-multiple.txt"][..],
        &["4x4-bad.txt"],
        &["16x16-hard-unique.txt", "--max-steps", "1"],
    ] {
        assert_eq!(prove(&[UNIQUE]).1, 2);
        assert_eq!(prove(other).1, 0, "{other:?} leaves an older proof");
    }
}

/// Runs a command with `-o NAME` onto a file that holds `old`. Gives the exit code and the file.
fn onto(name: &str, args: &str) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, "old").unwrap();
    let args: Vec<_> = args.split(' ').chain(["-o", path.to_str().unwrap()]).collect();
    let code = run(&args, "").0;
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    (code, fs::read_to_string(path).unwrap())
}

#[test]
fn the_extension_picks_the_format() {
    for (args, name, flag) in [
        ("solve 4x4-unique.txt", "x.csv", "--to csv"),
        ("solve 4x4-unique.txt", "x.JSON", "--json"),
        ("solve 4x4-unique.txt --to line", "x.csv", ""),
        ("generate --seed 1", "x.sdm", "--to line"),
        ("convert 4x4-unique.txt", "x.ipuz", "--to ipuz"),
        ("minimise 4x4-unique.txt", "x.ss", "--to ss"),
        ("count 4x4-unique.txt", "x.jsonl", "--json"),
        ("check 4x4-unique.txt", "x.json", "--json"),
        ("grade 4x4-unique.txt", "x.json", "--json"),
        ("hint 4x4-unique.txt", "x.json", "--json"),
        ("candidates 4x4-unique.txt", "x.json", "--json"),
        ("cover cover/seven.dlx", "x.json", "--json"),
        ("matrix 4x4-unique.txt", "x.cnf", "--to cnf"),
        ("trace 4x4-unique.txt", "x.dot", "--to dot"),
    ] {
        let words: Vec<_> = args.split(' ').chain(flag.split_whitespace()).collect();
        assert_eq!(onto(name, args), (0, run(&words, "").1), "{args}");
    }
    assert_eq!(onto("x.sdm", "dedupe 4x4-unique.txt"), onto("x.sdm", "convert 4x4-unique.txt"));
}

#[test]
fn an_extension_that_the_command_cannot_write_is_refused() {
    for (args, name) in [
        ("generate", "x.pdf"),
        ("solve 4x4-unique.txt --to csv", "x.xlsx"),
        ("grade 4x4-unique.txt", "x.sdk"),
        ("trace 4x4-unique.txt", "x.png"),
        ("trace 4x4-unique.txt --compare", "x.svg"),
        ("matrix 4x4-unique.txt --show r1c1", "x.csv"),
        ("print 4x4-unique.txt --to svg", "x.pdf"),
        ("cover cover/seven.dlx", "x.dlx"),
    ] {
        assert_eq!(onto(name, args), (2, "old".into()), "{args}");
    }
}

#[test]
fn no_input_or_a_part_of_a_list_replaces_nothing() {
    for (args, code) in [
        ("solve", 5),
        ("solve --json", 5),
        ("count", 5),
        ("check", 5),
        ("dedupe", 5),
        ("solve --all --max-steps 40 ................", 6),
        ("trace --all --max-steps 40 ................", 6),
        ("cover --all --max-steps 200 cover/queens-8.dlx", 6),
        ("generate --size 4 --count 3 --distinct", 6),
    ] {
        assert_eq!(onto("x", args), (code, "old".into()), "{args}");
    }
    assert!(onto("x", "solve 4x4-bad.txt").1.contains("Bad Puzzle"));
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_old_file_whole_under_all_its_names() {
    let folder = tempfile::tempdir().unwrap();
    let (first, second) = (folder.path().join("first"), folder.path().join("second"));
    fs::write(&first, "old").unwrap();
    fs::hard_link(&first, &second).unwrap();
    // A limit on the size of files stands in for a full disk.
    let script = r#"trap '' XFSZ; ulimit -f 1; exec "$0" solve --all ................ -o "$1""#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_quadrille")]).arg(&first);
    assert_eq!(shell.output().unwrap().status.code(), Some(1));
    assert_eq!([first, second].map(|path| fs::read_to_string(path).unwrap()), ["old", "old"]);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[test]
fn marks_are_not_written_over_a_students_work() {
    let folder = tempfile::tempdir().unwrap();
    let mark = |args: &str| {
        let args = ["mark", "p1.txt"].into_iter().chain(args.split(' '));
        common::run(common::command(folder.path(), args), "").0
    };
    fs::create_dir_all(folder.path().join("class/ann")).unwrap();
    let files =
        [("p1.txt", UNIQUE), ("class/ann/p1.out", "wrong"), ("bo.txt", SOLVED), ("cy.txt", SOLVED)];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    for args in ["class -o class/ann/p1.out", "class/ann -o class/ann/p1.out", "-o bo.txt cy.txt"] {
        assert_eq!(mark(args), 2, "{args}");
    }
    for (name, text) in files {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
    for _ in 0..2 {
        assert_eq!(mark("class -o class/marks.csv"), 7);
    }
    fs::write(folder.path().join("p1.txt"), ".".repeat(16)).unwrap();
    for _ in 0..2 {
        assert_eq!(mark("class -o marks.json"), 7);
    }
}

#[test]
fn a_huge_matrix_is_refused_before_it_is_built() {
    let folder = tempfile::tempdir().unwrap();
    let puzzle = common::path("crates/cli/tests/data/sandwich12-36x36.json");
    for args in [&["trace"][..], &["matrix"], &["solve", "--proof", "p"]] {
        let mut command = common::command(folder.path(), args);
        command.arg(&puzzle);
        let (code, _, errors) = common::run(command, "");
        assert!(code == 2 && errors.contains("the limit for this is 2000000"), "{errors}");
    }
}
