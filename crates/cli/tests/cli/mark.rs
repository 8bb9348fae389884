//! `mark` and `check --answer`, run as a teacher runs them.

use crate::common;

use std::fs;
use std::path::Path;

use common::path;

fn run(folder: &Path, line: &str, input: &str) -> (i32, String, String) {
    common::run(common::command(folder, line.split(' ')), input)
}

const FORMATS: [&str; 14] = [
    "sized",
    "line",
    "spaced",
    "grid",
    "sdk",
    "ss",
    "marks",
    "csv",
    "json",
    "ipuz",
    "opensudoku",
    "solo",
    "f-puzzles",
    "link",
];

#[test]
fn our_own_output_is_right_in_every_format() {
    let (folder, root) = (tempfile::tempdir().unwrap(), path("puzzles"));
    let mut names =
        Vec::from(["6x6-unique", "9x9-solved-unique", "9x9-repeated-unsolvable"].map(String::from));
    for size in ["4x4", "9x9", "16x16"] {
        names.extend(
            ["multiple", "unique", "bad", "unsolvable"].map(|verdict| format!("{size}-{verdict}")),
        );
    }
    names.extend(["variants/jigsaw-unique", "variants/killer-unique"].map(String::from));
    let mut files: Vec<_> = names.iter().map(|name| root.join(format!("{name}.txt"))).collect();
    let json = |file: &_| {
        let mut command = common::command(&root, ["convert", "--to", "json"]);
        command.arg(file);
        common::run(command, "").1
    };
    let mixed: Vec<_> = files.iter().map(json).collect();
    for (name, text) in
        [("mixed", mixed[..15].concat()), ("nine", mixed[7..11].concat() + &mixed[1] + &mixed[2])]
    {
        files.push(folder.path().join(name));
        fs::write(folder.path().join(name), text).unwrap();
    }

    let (mut tried, mut faults) = (0, Vec::new());
    for file in &files {
        fs::write(folder.path().join("p"), fs::read(file).unwrap()).unwrap();
        let mut outputs = Vec::new();
        for format in FORMATS {
            let (code, out, _) = run(folder.path(), &format!("solve p --to {format}"), "");
            if code != 2 {
                fs::write(folder.path().join(format), out).unwrap();
                outputs.push(format);
            }
        }
        tried += outputs.len();
        let (code, out, _) = run(folder.path(), &format!("mark p {}", outputs.join(" ")), "");
        faults.extend((code != 0).then(|| format!("{}\n{out}", file.display())));
        let (code, out, _) = run(folder.path(), "check p --answer sized", "");
        faults.extend((code != 0 && !out.starts_with("Bad Puzzle")).then_some(out));
    }
    assert!(faults.is_empty() && tried > 200, "{tried}\n{}", faults.concat());
}

#[test]
fn a_class_gets_one_table_whatever_its_files_hold() {
    let folder = tempfile::tempdir().unwrap();
    let huge = "1 2 3 4\n".repeat(300_000);
    for (name, text) in [
        ("set/one.txt", ".4.22........231"),
        ("set/two.sdk", "14.22........231"),
        ("set/.hidden", ""),
        ("class/a/one.out", "3412214313244231"),
        ("class/a/one.txt", ".4.22........231"),
        ("class/a/TWO.sdk.log", "Unsolvable"),
        ("class/=1+1,b/one.txt", ""),
        ("class/007/one.txt", "\0\0\0\0"),
        ("class/007/two.txt", &huge),
        ("class/d/one.a", "3412214313244231"),
        ("class/d/one.b", "Unsolvable"),
        ("class/d/two.txt", "Unsolvable"),
    ] {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mark = |rest: &str| run(folder.path(), &format!("mark set {rest}"), "");
    assert_eq!(mark("class -o marks.csv").0, 7);
    assert_eq!(
        fs::read_to_string(folder.path().join("marks.csv")).unwrap(),
        "student,one,two,score,reasons\n\
         '007,0,0,0,one: the file is not text. two: the file is over 2 MiB\n\
         \"'=1+1,b\",0,0,0,one: the file is empty. two: the file is missing\n\
         a,1,1,2,\n\
         d,0,1,1,\"one: in one.b, it says Unsolvable, but the puzzle has exactly one solution\"\n"
    );
    let (code, table, _) = mark("class/a class/d nobody\x1b");
    assert!(
        code == 7 && table.contains("wrong  right  1/2\n") && !table.contains('\x1b'),
        "{table}"
    );
    let (code, out, _) = mark("class/a --json");
    let record = &common::records(&out)[1];
    assert_eq!(
        (code, &record["puzzle"], &record["claimed"]),
        (0, &"two".into(), &"unsolvable".into())
    );
    assert_eq!(run(folder.path(), "mark set/one.txt class/a -", "3412214313244231").0, 0);
    assert_eq!(mark("class/a --max-steps 1").0, 6);
    assert!(run(folder.path(), "mark set", "").2.contains("give the outputs"));
    std::fs::create_dir(folder.path().join("bare")).unwrap();
    assert!(run(folder.path(), "mark bare set", "").2.contains("bare holds no puzzle"));
    assert_eq!(
        (mark("class -o set/one.txt").0, run(folder.path(), "mark nowhere class", "").0),
        (2, 1)
    );
}

#[test]
fn check_reads_the_verdict_of_an_answer() {
    let check =
        |puzzle: &str, answer| run(&path("."), &format!("check {puzzle} --answer -"), answer);
    assert_eq!(check(".4.22........231", "3412214313244231\nUnsolvable\n").0, 7);
    assert_eq!(check("14.22........231", "Unsolvable\n").0, 0);
    assert_eq!(check(".4.22........231", "hello\n").0, 5);
    assert_eq!(check(".4.22........231 --max-steps 1", "Unsolvable\n").0, 6);
    let (code, _, notes) = check(".4.22........231", "3412214313244231\n3412214313244231\n");
    assert!(code == 0 && notes.contains("line 2: this answer has no puzzle"));
}

#[test]
fn a_readme_among_the_puzzles_costs_no_marks() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in [
        ("set/p1.txt", ".4.22........231"),
        ("set/p2.txt", "not a puzzle"),
        ("set/README.md", "Hand these in by Friday."),
        ("ann/p1.out", "3412214313244231"),
        ("ann/p2.out", "Bad Puzzle"),
    ] {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    let (code, out, _) = common::run(common::command(folder.path(), ["mark", "set", "ann"]), "");
    assert!(code == 0 && out.contains("2/2"), "{out}");
}
