//! Loads a server on this machine with 64 clients, and counts its answers.
//!
//! ```text
//! cargo run -p quadrille-web --example soak -- 127.0.0.1:8036 [SECONDS] [SERVER_PID]
//! ```
//!
//! Given the server's process id, on Linux, it reports the server's memory too. It fails if any
//! request gets a status that it should not, or if the server does not answer afterwards.

use std::collections::BTreeMap;
use std::error::Error;
use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

/// A 36×36 whose first row has 18 cells that must share 17 symbols, which a search is slow to see.
const HARD: &str = include_str!("pigeonholes.txt");

const CLIENTS: usize = 64;
const MOST_REQUESTS: usize = 2_000;
const MOST_SECONDS: u64 = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Page,
    Easy,
    Solve,
    Hard,
    Oversized,
    DroppedSearch,
    DroppedBody,
}

use Kind::*;

const MIX: [Kind; 11] =
    [Easy, Page, Solve, Oversized, Easy, DroppedSearch, Solve, Page, DroppedBody, Easy, Hard];

/// Sends one request, and returns its status, or `dropped` if it hangs up on purpose.
fn send(address: SocketAddr, kind: Kind) -> io::Result<String> {
    let (route, length, body) = match kind {
        Page => ("GET /", 0, ""),
        Easy => ("GET /api/puzzle?size=9&difficulty=easy", 0, ""),
        Solve => ("POST /api/solve", 16, ".4.22........231"),
        Hard | DroppedSearch => ("POST /api/solve", HARD.len(), HARD),
        Oversized => ("POST /api/solve", 2 << 20, &*"1".repeat(16 << 10)),
        DroppedBody => ("POST /api/solve", 1000, ".4.2"),
    };
    let mut stream = TcpStream::connect(address)?;
    stream.set_read_timeout(Some(Duration::from_secs(40)))?;
    let head = format!("Host: {address}\r\nConnection: close\r\nContent-Length: {length}");
    stream.write_all(format!("{route} HTTP/1.1\r\n{head}\r\n\r\n{body}").as_bytes())?;
    if matches!(kind, DroppedSearch | DroppedBody) {
        thread::sleep(Duration::from_millis(200));
        return Ok("dropped".into());
    }
    let mut start = [0; "HTTP/1.1 200".len()];
    stream.read_exact(&mut start)?;
    let _ = io::copy(&mut stream, &mut io::sink());
    Ok(String::from_utf8_lossy(&start["HTTP/1.1 ".len()..]).into())
}

fn is_expected(kind: Kind, outcome: &str) -> bool {
    match kind {
        Page | Easy | Solve => outcome == "200",
        Hard => ["200", "422", "503"].contains(&outcome),
        Oversized => outcome == "413",
        DroppedSearch | DroppedBody => outcome == "dropped",
    }
}

fn resident_memory(pid: &str) -> Option<String> {
    let status = std::fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    Some(status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?.trim().into())
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let address: SocketAddr = args.first().ok_or("usage: soak IP:PORT [SECONDS] [PID]")?.parse()?;
    let seconds = args.get(1).map_or(Ok(60), |text| text.parse())?;
    if !address.ip().is_loopback() || seconds > MOST_SECONDS {
        return Err(
            format!("this runs only on loopback, for at most {MOST_SECONDS} seconds").into()
        );
    }
    let time = Duration::from_secs(seconds);
    let end = Instant::now() + time;
    let client = move |first| -> Vec<_> {
        let kinds = MIX.into_iter().cycle().skip(first).take(MOST_REQUESTS);
        let outcome = |kind| (kind, send(address, kind).unwrap_or_else(|error| error.to_string()));
        kinds.take_while(|_| Instant::now() < end).map(outcome).collect()
    };
    let clients: Vec<_> = (0..CLIENTS).map(|first| thread::spawn(move || client(first))).collect();
    for sixth in 1..=6 {
        thread::sleep(time / 6);
        if let Some(memory) = args.get(2).and_then(|pid| resident_memory(pid)) {
            println!("memory after {} s: {memory}", seconds * sixth / 6);
        }
    }

    let mut counts = BTreeMap::new();
    for client in clients {
        for outcome in client.join().map_err(|_| "a client panicked")? {
            *counts.entry(outcome).or_insert(0) += 1;
        }
    }
    counts.iter().for_each(|((kind, outcome), count)| println!("{count:6}  {kind:?}: {outcome}"));
    if !counts.keys().all(|(kind, outcome)| is_expected(*kind, outcome)) {
        return Err("some requests got the wrong answer".into());
    } else if send(address, Easy)? != "200" {
        return Err("the server no longer answers".into());
    }
    println!("The server held.");
    Ok(())
}
