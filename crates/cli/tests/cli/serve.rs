//! `quadrille serve`, through the real program on loopback.
#![cfg(feature = "serve")]

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::TcpStream;
use std::process::{Child, ChildStderr, Command, Stdio};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");
const PROGRAM: &str = env!("CARGO_BIN_EXE_quadrille");
const FOUR: &str = ".4.22........231";

/// A 36×36 whose first row has 18 cells that must share 17 symbols. No engine counts that way, so
/// its search goes on for far longer than these tests wait.
const PIGEONHOLES: &str = "crates/web/examples/pigeonholes.txt";

struct Server {
    child: Child,
    address: String,
    log: Lines<BufReader<ChildStderr>>,
}

impl Server {
    fn start(flags: &[&str]) -> Self {
        Self::start_by(Command::new(PROGRAM), flags)
    }

    fn start_by(mut command: Command, flags: &[&str]) -> Self {
        command.args(["serve", "--port", "0"]).args(flags);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address = line.split_once("http://").unwrap().1.trim_end_matches('/').to_owned();
        let log = BufReader::new(child.stderr.take().unwrap()).lines();
        Self { child, address, log }
    }

    fn send_raw(&self, request: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(120))).unwrap();
        // The server may refuse, and hang up, before it has read everything.
        let _ = stream.write_all(request.as_bytes());
        stream
    }

    fn send(&self, route: &str, body: &str) -> TcpStream {
        let head =
            format!("Host: localhost\r\nConnection: close\r\nContent-Length: {}", body.len());
        self.send_raw(&format!("{route} HTTP/1.1\r\n{head}\r\n\r\n{body}"))
    }

    fn ask(&self, route: &str, body: &str) -> (u16, Value) {
        let (status, text) = receive(self.send(route, body));
        (status, serde_json::from_str(&text).unwrap_or(text.into()))
    }

    /// Reads the log up to these words, which must come before any solve is answered.
    fn await_log(&mut self, words: &str) {
        let is_answer = |line: &str| line.contains("/api/solve") && line.contains("answered");
        let mut lines = self.log.by_ref().map(Result::unwrap);
        let line = lines.find(|line| line.contains(words) || is_answer(line)).unwrap();
        assert!(line.contains(words), "{line}");
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn receive(mut stream: TcpStream) -> (u16, String) {
    let mut bytes = Vec::new();
    let _ = stream.read_to_end(&mut bytes);
    let text = String::from_utf8(bytes).unwrap();
    (text[9..12].parse().unwrap(), text.split_once("\r\n\r\n").unwrap().1.into())
}

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{ROOT}/{path}")).unwrap()
}

fn run(args: &[&str]) -> String {
    let output = Command::new(PROGRAM).current_dir(ROOT).args(args).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

/// Each `$ curl` line of the manual is sent, and must get the reply that follows it there.
#[test]
fn the_examples_in_the_manual_are_true() {
    let (server, manual) = (Server::start(&[]), read("docs/server.md"));
    let examples: Vec<_> = manual.split("\n$ curl ").skip(1).collect();
    assert!(examples.len() >= 6);
    for example in examples {
        let (command, rest) = example.split_once('\n').unwrap();
        let words: Vec<_> = command.split(' ').map(|word| word.trim_matches('\'')).collect();
        let (method, body) = match words[..] {
            [_] => ("GET", String::new()),
            ["--data-binary", data, _] => {
                ("POST", data.strip_prefix('@').map_or(data.into(), read))
            }
            _ => panic!("cannot run curl {command}"),
        };
        let path = words[words.len() - 1].strip_prefix("localhost:8036").unwrap();
        let shown = rest.split("```").next().unwrap();
        let expected = serde_json::from_str(shown).unwrap_or(Value::from(shown));
        assert_eq!(server.ask(&format!("{method} {path}"), &body).1, expected, "curl {command}");
    }
}

#[test]
fn the_routes_agree_with_the_commands() {
    let server = Server::start(&[]);
    let names = [
        "4x4-multiple",
        "4x4-bad",
        "9x9-unique",
        "9x9-unsolvable",
        "9x9-repeated-unsolvable",
        "16x16-unique",
        "variants/killer-unique",
    ];
    for name in names {
        let file = format!("puzzles/{name}.txt");
        for command in [&["solve"][..], &["check"], &["grade"], &["hint", "--place"]] {
            let record = run(&[command, &["--json", "--threads", "1", &file]].concat());
            let mut record: Value = serde_json::from_str(&record).unwrap();
            record.as_object_mut().unwrap().remove("index");
            let (status, reply) = server.ask(&format!("POST /api/{}", command[0]), &read(&file));
            let expected = if name.ends_with("bad") { 400 } else { 200 };
            assert_eq!((status, reply), (expected, record), "{name} {command:?}");
        }
    }
    let made = run(&["generate", "--size", "16", "--difficulty", "hard", "--seed", "5"]);
    let served = server.ask("GET /api/puzzle?size=16&difficulty=hard&seed=5&format=sized", "");
    assert_eq!(served, (200, made.into()));
    let mut made: Value =
        serde_json::from_str(&run(&["generate", "--seed", "5", "--json"])).unwrap();
    made.as_object_mut().unwrap().remove("index");
    assert_eq!(server.ask("GET /api/puzzle?seed=5", ""), (200, made));
    assert_eq!(server.ask("POST /api/solve?rules=diagonal", FOUR).1["verdict"], "unsolvable");
}

#[test]
fn a_refusal_has_its_status_and_a_reason() {
    let server = Server::start(&[]);
    let long = format!("4\n{} b c d\n{}", "a".repeat(65), "- - - -\n".repeat(4));
    for (route, body, status) in [
        ("GET /api/puzzle?size=7", "", 400),
        ("GET /api/puzzle?size=9&box=2x3", "", 400),
        ("GET /api/puzzle?difficulty=trivial", "", 400),
        ("GET /api/puzzle?sise=9", "", 400),
        ("POST /api/solve", "", 400),
        ("POST /api/solve", &long, 400),
        ("POST /api/solve", &read("puzzles/9x9-collection-unique.txt"), 400),
        ("POST /page/move", r#"{"game":{}}"#, 400),
        ("POST /page/nowhere", "{}", 404),
        ("GET /nowhere", "", 404),
        ("GET /api/solve", "", 405),
        ("GET /api/puzzle?size=4&difficulty=expert", "", 422),
    ] {
        let (found, reply) = server.ask(route, body);
        assert!(found == status && reply["reason"].is_string(), "{route}: {found} {reply}");
    }
}

#[test]
fn every_file_of_the_page_is_served() {
    let (server, page) = (Server::start(&[]), format!("{ROOT}/crates/web/page"));
    let mut paths = vec![String::new()];
    while let Some(path) = paths.pop() {
        if let Ok(entries) = std::fs::read_dir(format!("{page}{path}")) {
            paths.extend(entries.map(|it| format!("{path}/{}", it.unwrap().file_name().display())));
        } else {
            let route = format!("GET {}", path.trim_end_matches("index.html"));
            let expected = (200, read(&format!("crates/web/page{path}")));
            assert!(receive(server.send(&route, "")) == expected, "{path}");
        }
    }
}

#[test]
fn a_large_body_is_refused_whether_or_not_it_says_its_length() {
    let server = Server::start(&[]);
    let head = "POST /api/solve HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n";
    let chunk = format!("Transfer-Encoding: chunked\r\n\r\n100001\r\n{}", "1".repeat(0x10_0001));
    for rest in ["Content-Length: 1048577\r\n\r\n", &chunk] {
        assert_eq!(receive(server.send_raw(&format!("{head}{rest}"))).0, 413);
    }
}

#[test]
fn a_client_that_is_still_sending_sees_the_refusal() {
    let server = Server::start(&[]);
    let body = "1".repeat(16 << 20);
    let mut stream = server.send_raw(&format!(
        "POST /api/solve HTTP/1.1\r\nHost: localhost\r\nContent-Length: {}\r\n\r\n",
        body.len()
    ));
    stream.write_all(body.as_bytes()).unwrap();
    assert_eq!(receive(stream).0, 413);
}

#[test]
fn only_loopback_names_and_our_own_page_are_served() {
    let server = Server::start(&[]);
    for (headers, status) in [
        ("Host: localhost:1", 200),
        ("Host: [::1]", 200),
        ("Host: 127.0.0.1:1\r\nOrigin: http://127.0.0.1:1", 200),
        ("Host: other.invalid", 403),
        ("Host: localhost.other.invalid", 403),
        ("Accept: */*", 403),
        ("Host: localhost\r\nOrigin: http://other.invalid", 403),
        ("Host: localhost\r\nOrigin: null", 403),
    ] {
        let request = format!("GET / HTTP/1.1\r\n{headers}\r\nConnection: close\r\n\r\n");
        assert_eq!(receive(server.send_raw(&request)).0, status, "{headers}");
    }
}

#[test]
fn running_out_of_steps_is_not_a_verdict() {
    let reply = Server::start(&["--max-steps", "3"]).ask("POST /api/solve", FOUR);
    assert_eq!((reply.0, &reply.1["verdict"]), (422, &json!("undecided")));
}

#[test]
fn a_hard_search_blocks_only_its_own_kind_and_stops_with_its_client() {
    let mut server = Server::start(&["--searches", "1", "--timeout", "600"]);
    let hard = server.send("POST /api/solve", &read(PIGEONHOLES));
    server.await_log("still searching");
    assert_eq!(server.ask("GET /", "").0, 200);
    assert_eq!(server.ask("GET /api/puzzle?size=9", "").0, 200);
    assert_eq!(server.ask("GET /api/puzzle?size=12", "").0, 503);
    drop(hard);
    server.await_log("the client went away");
    assert_eq!(server.ask("GET /api/puzzle?size=12", "").0, 200);
}

#[cfg(unix)]
#[test]
fn a_signal_stops_it_cleanly_in_the_middle_of_a_search() {
    let mut server = Server::start(&["--timeout", "600"]);
    let hard = server.send("POST /api/solve", &read(PIGEONHOLES));
    server.await_log("still searching");
    Command::new("sh").args(["-c", &format!("kill -TERM {}", server.child.id())]).status().unwrap();
    assert_eq!(receive(hard).0, 503);
    assert!(server.child.wait().unwrap().success());
}

#[test]
fn a_request_that_is_not_http_is_refused_with_a_reason() {
    let server = Server::start(&[]);
    let long = "x".repeat(500_000);
    for (request, expected) in [
        ("nonsense\r\n\r\n".to_owned(), 400),
        ("POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: x\r\n\r\n".to_owned(), 400),
        (format!("GET / HTTP/1.1\r\nHost: localhost\r\nCookie: {long}\r\n\r\n"), 431),
        ("POST /page/%ff HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n".to_owned(), 404),
    ] {
        let (status, body) = receive(server.send_raw(&request));
        let body: Value = serde_json::from_str(&body).unwrap();
        assert!(status == expected && body["reason"].is_string(), "{status} {body}");
    }
}

#[test]
fn nonsense_after_a_request_in_http_1_0_is_refused_with_a_reason() {
    let server = Server::start(&[]);
    let first = "GET /icon.svg HTTP/1.0\r\nHost: localhost\r\nConnection: keep-alive\r\n\r\n";
    let replies =
        std::io::read_to_string(server.send_raw(&format!("{first}nonsense\r\n\r\n"))).unwrap();
    assert!(replies.contains(" 400 ") && replies.contains("\"reason\""), "{replies}");
}

#[cfg(unix)]
#[test]
fn a_low_limit_on_descriptors_loses_no_connection() {
    // The server can raise a soft limit. Under a hard one, connections wait their turn.
    for (limit, holds_all) in [("-Sn 32", true), ("-n 32", false)] {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!(r#"ulimit {limit}; exec "$0" "$@""#), PROGRAM]);
        let server = Server::start_by(shell, &[]);
        let head = "GET /icon.svg HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n";
        let mut streams: Vec<_> = (0..100).map(|_| server.send_raw(head)).collect();
        if holds_all {
            streams.reverse();
        }
        for mut stream in streams {
            stream.write_all(b"\r\n").unwrap();
            assert_eq!(receive(stream).0, 200);
        }
    }
}

#[test]
fn a_huge_matrix_is_refused_and_reading_it_holds_up_no_small_puzzle() {
    let server = Server::start(&["--searches", "1"]);
    let puzzle = read("crates/cli/tests/data/sandwich12-36x36.json");
    let body = json!({ "file": BASE64_STANDARD.encode(puzzle) }).to_string();
    let heavy =
        ["matrix", "compare", "trace"].map(|to| server.send(&format!("POST /page/{to}"), &body));
    assert_eq!(server.ask("POST /api/solve", FOUR).0, 200);
    for (status, text) in heavy.map(receive) {
        assert!(status == 422 && text.contains("the limit for this"), "{text}");
    }
}
