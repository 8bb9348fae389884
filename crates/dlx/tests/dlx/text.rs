//! Knuth's format. In these tests `/` between spaces stands for a line break.

use std::io;

use quadrille_dlx::text::{self, Document, LineFault, ReadError};
use quadrille_dlx::{ItemId, Matrix, OptionId};

fn read(text: &str) -> Result<Document, (usize, LineFault)> {
    text::read(text.replace(" / ", "\n").as_bytes()).map_err(|error| match error {
        ReadError::Bad { line, fault } => (line, fault),
        other => panic!("{other}"),
    })
}

#[test]
fn good_texts_have_the_right_counts() {
    for (text, count) in [
        ("a | x / a", 1),
        ("a |x / a x", 1),
        ("a | / a / a", 2),
        ("a b / a", 0),
        ("1|a 1:1|b / a / b", 1),
        ("2|c a b / a / b / c / c", 1),
        ("1:3|a / a / a / a", 7),
        (":2|a / a", 2),
        ("0:1|a", 1),
        ("a b | x / a x:0 / b x:0 / b x / b x:1", 1),
        ("a b | x / a x:: / b x:: / b x:|", 1),
        ("\u{feff}| note\r\n\r\n// note\r\n\ta  b\r\n  | note\r\na |3 b |4", 1),
        ("a b\ra\rb\r", 1),
        ("a //b / //b / a", 1),
        ("1 0 1 / 0 1 0 / 1 1 1", 2),
        ("3 / 1 0 1 / 0 1 0 / 0 0 0", 1),
        ("101 / 010 / 111", 2),
        ("11 / 1 1 1 1 1 1 1 1 1 1 1", 1),
        ("1 1 1", 1),
        ("a b | x / 1 0 1 / 0 1 1 / 0 1 0", 1),
        ("a;b / 1;0 / 0;1", 1),
        ("a,b, / 1,0, / ,, / 0,1,", 1),
        ("option,a,b / 1,1,0 / 0,0,1", 1),
        (",\"a, \"\"b\"\"\",c / first,1,0 / second,0,1", 1),
        ("a b / p 1 0 / q 0 1", 1),
        ("1 / 1 / 1", 2),
        ("[[1,0],[0,1],[1,1]]", 2),
        ("m = [ / [1, 0], / [0, 1], / ]", 1),
        ("[[1. 0. / 1.] / [0. 1. 0.]]", 1),
        ("array([[ True, False], / [False,  True]], dtype=bool)", 1),
        ("[1, 0] / [0, 1]", 1),
        ("1.000e+00 0.000e+00 1.000e+00 / 0.000e+00 1.000e+00 0.000e+00", 1),
        ("[0,0] [0,2] / [0,0] / [0,2]", 1),
        ("{ } | / { / }", 1),
        ("option,2|a,|x / p,1,1:r / q,1,1:r / r,1,1:s", 1),
    ] {
        assert_eq!(read(text).unwrap().problem.count(), count, "{text}");
    }
}

#[test]
fn a_text_that_is_two_problems_is_refused_until_one_is_chosen() {
    for text in ["0 1 / 1 0", "101 / 101", "1 0 / 0 1 / 0 1"] {
        assert_eq!(read(text).err(), Some((1, LineFault::Ambiguous)), "{text}");
    }
    let options = |text| read(text).unwrap().problem.matrix().option_count();
    assert_eq!((options("2 / 0 1 / 1 0"), options("0 1 | / 1 0")), (2, 1));
    assert_eq!(options("0 1 / 1 / 0"), 2);
}

#[test]
fn bad_texts_give_the_line() {
    let word = String::from;
    for (text, line, fault) in [
        ("a / a a", 2, LineFault::RepeatedItem(word("a"))),
        ("a | x / a x:1 x:1", 2, LineFault::RepeatedItem(word("x"))),
        ("a / b", 2, LineFault::UnknownItem(word("b"))),
        ("| note / a a", 2, LineFault::RepeatedItem(word("a"))),
        ("", 1, LineFault::NoItems),
        ("a | b | c", 1, LineFault::SecondBar),
        ("a| x", 1, LineFault::BadItem(word("a|"))),
        ("2:a", 1, LineFault::BadItem(word("2:a"))),
        ("3:2|a", 1, LineFault::BadItem(word("3:2|a"))),
        ("a | 2|x", 1, LineFault::BadItem(word("2|x"))),
        ("a / a:1", 2, LineFault::BadColour(word("a:1"))),
        ("a | x / a x:", 2, LineFault::BadColour(word("x:"))),
        ("a / a |--1", 2, LineFault::BadCost(word("|--1"))),
        ("a / a |18446744073709551615 |1", 2, LineFault::BadCost(word("|1"))),
        ("1 0 1 / 0 1", 2, LineFault::RowLength { found: 2, expected: 3 }),
        ("4 / 1 0 1", 2, LineFault::RowLength { found: 3, expected: 4 }),
        ("a,b,c / 1,0,1 / 0,2,0", 3, LineFault::BadEntry { column: 2, entry: word("2") }),
        ("a,b,c / NaN,0,1 / 0,1,0", 2, LineFault::BadEntry { column: 1, entry: word("NaN") }),
        ("0 1 2 / 0 1 / 0 3", 3, LineFault::UnknownItem(word("3"))),
        ("Dear reader, this is no problem.", 1, LineFault::NoOptions),
        ("| note / a b | x", 2, LineFault::NoOptions),
        (".4.22........231", 1, LineFault::NoOptions),
        ("{ 1 2 } / { 1 } / { 2 }", 1, LineFault::Brackets),
        ("(a b) / (a b)", 1, LineFault::Brackets),
        ("[[1, 0], / [0, 1]", 2, LineFault::BadList),
        ("[[1, 0]] / [[0, 1]]", 2, LineFault::BadList),
        ("[[[1, 0]]]", 1, LineFault::BadList),
        ("[[1, 0], / ..., / [0, 1]]", 2, LineFault::BadList),
        ("[[1, 0], / [1]]", 2, LineFault::RowLength { found: 1, expected: 2 }),
        ("[[1, 2], [3, 4]]", 1, LineFault::BadEntry { column: 2, entry: word("2") }),
        ("a\0b", 1, LineFault::NotText),
    ] {
        assert_eq!(read(text).err(), Some((line, fault)), "{text}");
    }
}

#[test]
fn an_option_with_no_primary_item_is_dropped_and_reported() {
    let document = read("a | x / a / x").unwrap();
    assert_eq!((document.problem.count(), document.dropped_lines), (1.into(), vec![3]));
}

#[test]
fn places_count_the_options_that_were_left_out() {
    let document = read("a | x / x / a / x / x / a / a").unwrap();
    let places = document.problem.matrix().options().map(|option| document.place(option));
    assert_eq!(places.collect::<Vec<_>>(), [2, 5, 6]);
}

#[test]
fn option_zero_is_listed_with_its_costs_added() {
    let problem = read("a b / a |3  b |4").unwrap().problem;
    assert_eq!(problem.matrix().solutions().collect::<Vec<_>>(), [[OptionId::new(0)]]);
    assert_eq!(problem.cheapest(1), [(7, vec![&"a |3 b |4".to_owned()])]);
}

#[test]
fn names_that_are_not_utf8_stay_distinct() {
    assert_eq!(text::read(&b"\xe9 \xe8\n\xe9\n\xe8\n"[..]).unwrap().problem.count(), 1);
}

#[test]
fn endless_and_huge_texts_are_refused() {
    assert!(matches!(text::read(io::repeat(b'a')), Err(ReadError::TooLong)));
    let many = "a\n".repeat(text::MAX_LINES + 1);
    assert_eq!(read(&many).err(), Some((text::MAX_LINES + 1, LineFault::TooLarge)));
}

#[test]
fn any_names_are_written_so_that_knuths_programs_and_we_read_them() {
    let mut matrix = Matrix::new(2, 0).unwrap();
    matrix.push(&[ItemId::new(0), ItemId::new(1)]).unwrap();
    for names in [
        ["a", "a"],
        ["a b", "#1"],
        ["a", ""],
        ["a|", "b\nc"],
        ["//a", "b"],
        ["ninebytes", "ééééé"],
        ["0", "1"],
        ["{", "}"],
    ] {
        let mut out = Vec::new();
        text::write(&mut out, &matrix, |item| names[item.index()]).unwrap();
        let problem = text::read(&out[..]).unwrap().problem;
        assert_eq!((problem.items().len(), problem.count()), (2, 1.into()), "{names:?}");
        assert!(problem.items().all(|(name, _)| name.len() <= 8), "{names:?}");
    }
}

#[test]
fn a_colour_is_written_as_one_byte_or_refused() {
    let written = |colours: usize| {
        let options: String = (0..colours).map(|n| format!("a x:c{n} y:d{n}\n")).collect();
        let problem = read(&format!("a | x y\n{options}")).unwrap().problem;
        let mut out = Vec::new();
        text::write(&mut out, problem.matrix(), |item| problem.item(item)).map(|()| out)
    };
    let colours = text::read(&written(92).unwrap()[..]).unwrap().colours;
    assert!(colours.len() == 92 && colours.iter().all(|colour| colour.len() == 1));
    assert_eq!(written(93).unwrap_err().kind(), io::ErrorKind::InvalidInput);
}
