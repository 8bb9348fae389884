//! `mark` and `check --answer`, run as a teacher runs them.

use crate::common;

use std::fs;
use std::io::Write;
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
        "student,one,two,score,reasons,lapses,unused\n\
         '007,0,0,0,one: the file is not text. two: the file is over 2 MiB,,\n\
         \"'=1+1,b\",0,0,0,one: the file is empty. two: the file is missing,,\n\
         a,1,1,2,,two: it does not repeat the puzzle first,one.txt\n\
         d,0,1,1,\"one: in one.b, it says Unsolvable, but the puzzle has exactly one solution\",\
         two: it does not repeat the puzzle first,\n"
    );
    let (code, table, _) = mark("class/a class/d nobody\x1b");
    assert!(
        code == 7 && table.contains("wrong  right* 1/2\n") && !table.contains('\x1b'),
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

#[test]
fn every_student_appears_however_they_name_and_pack_their_files() {
    let folder = tempfile::tempdir().unwrap();
    let (one, ten) = ("3412214313244231", "14.22........231\tUnsolvable");
    for (name, text) in [
        ("set/p1.txt", ".4.22........231"),
        ("set/p10.txt", "14.22........231"),
        ("class/README.md", "Due on Friday."),
        ("class/ann/p1-output.txt", one),
        ("class/ann/solved_p10.txt", ten),
        ("class/ann/p1.py", "print('Unsolvable')"),
        ("class/bob/p1.txt", ".4.22........231"),
        ("class/bob/output/p1.txt", one),
        ("class/bob/output/p10.txt", ten),
        ("class/bob/output/old/p1.txt", "Unsolvable"),
        ("class/dan.tar.gz", "x"),
        ("class/eve.zip", "not an archive"),
        ("class/fay_p1.txt", one),
        ("class/fay_p10.txt", ten),
        ("class/gus/p10.out", ten),
    ] {
        fs::create_dir_all(folder.path().join(name).parent().unwrap()).unwrap();
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut zip =
        zip::ZipWriter::new(fs::File::create(folder.path().join("class/cy.zip")).unwrap());
    for (name, text) in [("hw/p1.out", one), ("hw/p10.out", ten), ("__MACOSX/hw/p1.out", "\0")] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap();

    let (code, out, notes) = run(folder.path(), "mark set class --to csv", "");
    let packed = "the file is missing, or is in an archive that you must unpack";
    let expected = format!(
        "student,p1,p10,score,reasons,lapses,unused\n\
         ann,1,1,2,,,p1.py\n\
         bob,1,1,2,,,\"output/old/p1.txt, p1.txt\"\n\
         cy.zip,1,1,2,,,\n\
         dan.tar.gz,0,0,0,\"p1: {packed}. p10: {packed}\",,dan.tar.gz\n\
         eve.zip,0,0,0,p1: the archive is damaged. p10: the archive is damaged,,\n\
         fay,1,1,2,,,\n\
         gus,0,1,1,p1: the file is missing,,\n"
    );
    assert_eq!((code, out.replace('\\', "/")), (7, expected));
    assert!(notes.contains("README.md is not used"), "{notes}");
    for student in ["ann", "bob", "cy.zip"] {
        assert_eq!(run(folder.path(), &format!("mark set class/{student}"), "").0, 0, "{student}");
    }
}

#[test]
fn the_reference_outputs_have_no_lapse_and_two_of_six_solutions_have_one() {
    let folder = tempfile::tempdir().unwrap();
    let run = |line: &str| run(folder.path(), line, "");
    let set = folder.path().join("set");
    fs::create_dir(&set).unwrap();
    for name in ["4x4-bad", "4x4-unique", "9x9-unsolvable", "9x9-multiple", "16x16-bad"] {
        fs::copy(path(&format!("puzzles/{name}.txt")), set.join(format!("{name}.txt"))).unwrap();
    }
    fs::write(set.join("six.txt"), "4\n1 2 3 4\n4 - - 1\n- - - -\n3 - - -\n- - - 3\n").unwrap();
    fs::write(set.join("lines.sdm"), "..343412..434321\n.4.22........231\n").unwrap();
    assert_eq!((run("mark set --reference key").0, run("mark set --reference set").0), (0, 2));
    let six = fs::read_to_string(folder.path().join("key/six.out")).unwrap();
    assert_eq!(six, run("solve set/six.txt --all").1);
    let (code, out, _) = run("mark set key --strict");
    assert!(code == 0 && out.contains("7/7"), "{out}");

    run("solve set/six.txt -o two.txt");
    let (code, out, _) = run("mark set/six.txt two.txt");
    assert!(code == 0 && out.contains("right, but it shows 2 of the 6 solutions"), "{out}");
    let (code, out, _) = run("mark set/six.txt two.txt --strict");
    assert_eq!((code, &*out), (7, "two.txt  wrong: it shows 2 of the 6 solutions.\n"));
}
