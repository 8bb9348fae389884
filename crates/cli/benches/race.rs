//! Times the whole program on one thread, and any rivals beside it. `docs/performance.md` has the
//! method.

use std::error::Error;
use std::fmt::Write;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use clap::Parser;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const PROGRAM: &str = env!("CARGO_BIN_EXE_quadrille");

/// Time Quadrille, and rivals, on your files or on generated ones
#[derive(Parser)]
#[command(name = "just bench", bin_name = "just bench")]
struct Args {
    /// Puzzles, or exact-cover problems ending in .dlx [default: generated ones]
    files: Vec<PathBuf>,

    /// A program and its arguments; it gets each file on standard input. May be repeated
    #[arg(long, value_name = "COMMAND")]
    rival: Vec<String>,

    /// Use only the files whose names hold this text, such as 9x9 or .dlx
    #[arg(long, value_name = "TEXT", default_value = "")]
    only: String,

    /// The engine that Quadrille uses
    #[arg(long, default_value = "auto")]
    engine: String,

    /// How many threads Quadrille uses
    #[arg(long, default_value = "1")]
    threads: String,

    /// How many runs to take the best of
    #[arg(long, default_value_t = 3)]
    runs: u32,

    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let (args, folder) = (Args::parse(), tempfile::tempdir()?);
    let files =
        if args.files.is_empty() { workloads(folder.path(), &args.only)? } else { args.files };
    let (output, mut ratios) = (folder.path().join("output"), Vec::new());
    for file in files.iter().filter(|file| file.to_string_lossy().contains(&args.only)) {
        let is_cover = file.extension().is_some_and(|extension| extension == "dlx");
        let task: &[&str] = if is_cover { &["cover", "--count"] } else { &["solve"] };
        let ours =
            [&[PROGRAM], task, &["--engine", &args.engine, "--threads", &args.threads]].concat();
        let time = |words: &[&str]| -> Result<f64> {
            (0..args.runs)
                .try_fold(f64::MAX, |best, _| Ok(seconds(words, file, &output)?.min(best)))
        };
        let ours = time(&ours)?;
        print!("{:32} {ours:8.3} s", file.file_name().unwrap_or_default().display());
        let rivals =
            args.rival.iter().map(|rival| time(&rival.split_whitespace().collect::<Vec<_>>()));
        if let Some(theirs) = rivals.collect::<Result<Vec<f64>>>()?.into_iter().reduce(f64::min) {
            print!("   fastest rival {theirs:8.3} s {:7.2}×", theirs / ours);
            ratios.push(theirs / ours);
        }
        println!();
    }
    if !ratios.is_empty() {
        let mean = ratios.iter().map(|ratio| ratio.ln()).sum::<f64>() / ratios.len() as f64;
        println!("geometric mean {:.2}×", mean.exp());
    }
    Ok(())
}

fn seconds(words: &[&str], input: &Path, output: &Path) -> Result<f64> {
    let (program, arguments) = words.split_first().ok_or("a command is empty")?;
    let mut command = Command::new(program);
    command
        .args(arguments)
        .stdin(File::open(input)?)
        .stdout(File::create(output)?)
        .stderr(Stdio::null());
    let start = Instant::now();
    let status = command.status()?;
    // 3 and 4 are Quadrille's verdicts, and 10 and 20 a SAT solver's.
    if !matches!(status.code(), Some(0 | 3 | 4 | 10 | 20)) {
        return Err(format!("{program} failed on {}: {status}", input.display()).into());
    }
    Ok(start.elapsed().as_secs_f64())
}

/// Writes the standard workloads whose names hold `only`. The seeds make them the same anywhere.
fn workloads(folder: &Path, only: &str) -> Result<Vec<PathBuf>> {
    let makers: [(&str, &dyn Fn() -> Result<String>); 8] = [
        ("9x9-default-100000.txt", &|| generate("--count 100000 --to line")),
        ("9x9-minimal-100000.txt", &|| generate("--count 100000 --minimal --to line")),
        ("16x16-minimal-20.txt", &|| generate("--size 16 --count 20 --minimal")),
        ("25x25-45-percent-20.txt", &|| thinned(25, 45, 20)),
        ("36x36-46-percent-5.txt", &|| thinned(36, 46, 5)),
        ("queens-13.dlx", &|| Ok(queens(13))),
        ("queens-15.dlx", &|| Ok(queens(15))),
        ("dominoes-12.dlx", &|| Ok(dominoes(12))),
    ];
    let write = |(name, make): &(&str, &dyn Fn() -> Result<String>)| {
        fs::write(folder.join(name), make()?)?;
        Ok(folder.join(name))
    };
    makers.iter().filter(|(name, _)| name.contains(only)).map(write).collect()
}

fn generate(flags: &str) -> Result<String> {
    let mut command = Command::new(PROGRAM);
    let output = command.args(["generate", "--seed", "1"]).args(flags.split(' ')).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Full grids with about `percent` of their cells kept: where solutions are hardest to find.
fn thinned(size: usize, percent: u64, count: usize) -> Result<String> {
    let (mut text, mut roll) = (String::new(), 1u64);
    let symbols: Vec<String> = (1..=size).map(|value| value.to_string()).collect();
    for line in generate(&format!("--size {size} --count {count} --json"))?.lines() {
        let record: serde_json::Value = serde_json::from_str(line)?;
        let names: Vec<String> = serde_json::from_value(record["symbols"].clone())?;
        writeln!(text, "{size}\n{}", symbols.join(" "))?;
        for row in serde_json::from_value::<Vec<Vec<String>>>(record["solutions"][0].clone())? {
            for name in row {
                roll = roll.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                let kept = names
                    .iter()
                    .position(|known| *known == name)
                    .filter(|_| (roll >> 33) % 100 < percent);
                write!(text, "{} ", kept.map_or("-", |at| &symbols[at]))?;
            }
            text.push('\n');
        }
        text.push('\n');
    }
    Ok(text)
}

fn queens(n: usize) -> String {
    let names = |letter: char, count: usize| {
        (0..count).map(|i| format!("{letter}{i} ")).collect::<String>()
    };
    let items = format!(
        "{}{}| {}{}\n",
        names('r', n),
        names('f', n),
        names('u', 2 * n - 1),
        names('d', 2 * n - 1)
    );
    let option = |(r, f): (usize, usize)| format!("r{r} f{f} u{} d{}\n", r + f, r + n - 1 - f);
    items + &(0..n * n).map(|square| option((square / n, square % n))).collect::<String>()
}

fn dominoes(n: usize) -> String {
    let items: String = (0..n * n).map(|square| format!("{square} ")).collect();
    let across = (0..n * n).filter(|square| square % n + 1 < n).map(|square| (square, square + 1));
    let options = across.chain((0..n * n - n).map(|square| (square, square + n)));
    items + "\n" + &options.map(|(a, b)| format!("{a} {b}\n")).collect::<String>()
}
