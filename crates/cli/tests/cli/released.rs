//! Replays the commands of each release. A line of a file in `released` has the arguments, the
//! input, the exit code and the output.

use crate::common;

use serde_json::Value;

/// The fields that hold words for people, and the choice of engine.
const FREE: [&str; 4] = ["engine", "reason", "text", "meaning"];

/// Whether `new` has all that `old` has. JSON may gain fields.
fn keeps(old: &Value, new: &Value) -> bool {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => old.iter().all(|(key, old)| {
            new.get(key).is_some_and(|new| FREE.contains(&key.as_str()) || keeps(old, new))
        }),
        (Value::Array(old), Value::Array(new)) => {
            old.len() == new.len() && old.iter().zip(new).all(|(old, new)| keeps(old, new))
        }
        _ => old == new,
    }
}

#[test]
fn released_commands_give_what_they_gave() {
    let mut replayed = 0;
    for file in common::path("crates/cli/tests/released").read_dir().unwrap() {
        for case in common::records(&std::fs::read_to_string(file.unwrap().path()).unwrap()) {
            let args = case["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap());
            let command = common::command(&std::env::temp_dir(), args);
            let (code, new, _) = common::run(command, case["stdin"].as_str().unwrap());
            let (old, args) = (case["stdout"].as_str().unwrap(), &case["args"]);
            assert_eq!(code, case["code"], "{args}");
            if old.starts_with('{') {
                let [old, new] = [old, &new].map(|text| Value::from(common::records(text)));
                assert!(keeps(&old, &new), "{args}: {new}");
            } else {
                assert_eq!(new, old, "{args}");
            }
            replayed += 1;
        }
    }
    assert!(replayed > 90);
}
