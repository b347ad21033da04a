//! ChessLisp, through the text that it reads and prints.

use std::fs;

use lossage_core::Position;
use lossage_tactics::{Lisp, Patterns};

/// What a program prints, then its value or its error.
fn run(program: &str) -> String {
    let mut printed = Vec::new();
    let result = Lisp::new(Position::default(), Patterns::default()).evaluate("test", 1, program, &mut printed);
    String::from_utf8(printed).unwrap() + &result.unwrap_or_else(|error| Some(error.to_string())).unwrap_or_default()
}

fn check(cases: &[(&str, &str)]) {
    for (program, expected) in cases {
        assert_eq!(run(program), *expected, "{program}");
    }
}

#[test]
fn scope_is_lexical_and_closures_keep_it() {
    check(&[
        ("(define x 1) (define (f) x) (let ((x 2)) (f))", "1"),
        ("(define (counter) (let ((n 0)) (lambda () (set! n (+ n 1)) n))) (define c (counter)) (c) (c)", "2"),
        ("(let ((x 1)) (let ((x 2) (y x)) y))", "1"),
        ("(let* ((x 1) (f (lambda () x)) (x (+ x 1))) (list x (f)))", "(2 1)"),
        ("(define (f) (define (a n) (if (= n 0) 'a (b (- n 1)))) (define (b n) (a n)) (a 3)) (f)", "a"),
        ("((lambda (a . more) more) 1 2 3)", "(2 3)"),
        ("(DEFINE Abc 4) (let ((e4 aBC)) (list e4 E5))", "(4 e5)"),
    ]);
}

#[test]
fn only_what_is_needed_is_evaluated() {
    check(&[
        ("(list (and) (or) (and 1 2) (or #f '() 3) (and #f (car 0)) (or 0 (car 0)))", "(#t #f 2 3 #f 0)"),
        ("(list (if #f 1) (cond (#f 1) (2)) (cond (nil 1) (else 2 3)) (when 1 4))", "(#f 2 3 4)"),
        ("(begin (display \"a\") (print 1 \"b\" '(\"c\")) 'done) ; a comment", "a1 b (\"c\")\ndone"),
    ]);
}

#[test]
fn numbers_lists_and_strings() {
    check(&[
        (
            "(list (- 3) (- 9 2 3) (/ -7 2) (modulo -7 2) (remainder -7 2) (abs -4) (max 1 3) (< 1 2 2))",
            "(-3 4 -3 1 -1 4 3 #f)",
        ),
        ("(map + '(1 2) '(10 20 30))", "(11 22)"),
        ("(sort '((2 a) (1 b) (2 c) (0 d)) (lambda (x y) (< (car x) (car y))))", "((0 d) (1 b) (2 a) (2 c))"),
        (
            "(list (filter odd? (range 5)) (append '(1) nil '(2)) (member 2 '(1 2 3)) (assoc 'b '((a 1) (b 2))))",
            "((1 3) (1 2) (2 3) (b 2))",
        ),
        ("(string-append (substring \"Réti\" 1 3) (string e4 1) \"\\\"\")", "\"éte41\\\"\""),
    ]);
}

#[test]
fn chess_values() {
    check(&[
        (
            "(FEN (fold Play position '(e4 \"c7c5\")))",
            "\"rnbqkbnr/pp1ppppp/8/2p5/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2\"",
        ),
        (
            "(list (Attackers position f3 white) (Men position 'black 'knight) (BBAnd (BBNot a1) (BBFromSqList '(a1 \"B2\"))))",
            "({g1 e2 g2} {b8 g8} {b2})",
        ),
        (
            "(let ((m (Move position 'Nf3))) (list m (MoveTo m) (SAN position m) (PieceAt position (MoveFrom m))))",
            "(g1f3 f3 \"Nf3\" \"N\")",
        ),
        ("(let ((position (Play position 'e4))) (InstVar $M IkMan (PasMover IsPawn Rank4)))", "(e4)"),
    ]);
}

#[test]
fn errors_give_the_line_and_column() {
    check(&[
        ("(list 1\n  (/ 1 0))", "test:2:3: /: division by zero"),
        ("(map car '(1))", "test:1:1: car: expected a list, got 1"),
        ("(define (f x) x)\n(f)", "test:2:1: f takes 1 argument, not 0"),
        ("(1 2)", "test:1:1: expected a function, got 1"),
        (" (if)", "test:1:2: expected (if TEST THEN [ELSE])"),
        ("(* 4611686018427387904 2)", "test:1:1: *: the result does not fit in 64 bits"),
        ("(Swapper position e5 e2)", "test:1:1: Swapper: no man can go from e2 to e5"),
        (
            "(Play (Pass position) (Move position 'e4))",
            "test:1:1: Play: e2e4 is not legal in rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQkq - 1 1",
        ),
        ("1)", "test:1:2: this parenthesis closes nothing"),
    ]);
}

#[test]
fn large_things_work_or_are_refused_by_name() {
    check(&[
        ("(let loop ((n 0)) (if (< n 110000) (loop (+ n 1)) n))", "110000"),
        ("(length (range 300000))", "300000"),
        ("(procedure? (let loop ((n 0) (f car)) (if (< n 50000) (loop (+ n 1) (lambda () f)) f)))", "#t"),
        ("(let loop ((x 0)) (loop (list x)))", "test:1:25: list: lists nest deeper than the limit of 256"),
        ("(let loop ((x 0)) (loop (list x x)))", "test:1:25: list: a list holds more than the limit of 1000000 items"),
        (
            "(let loop ((x \"a\")) (loop (string x x)))",
            "test:1:27: string: the string is longer than the limit of 1 MiB",
        ),
        (&"(".repeat(100_000), "test:1:257: parentheses nest deeper than the limit of 256"),
        (&format!("{}1{}", "(- ".repeat(256), ")".repeat(256)), "1"),
    ]);
}

#[test]
fn a_file_loads_its_neighbours_in_any_encoding() {
    let folder = tempfile::tempdir().unwrap();
    let utf16 = "\u{feff}(define name \"Réti\")\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    fs::write(folder.path().join("inner.lisp"), utf16.collect::<Vec<_>>()).unwrap();
    fs::write(folder.path().join("outer.lisp"), "(load \"inner.lisp\")\n(print name)\n  oops").unwrap();
    let outer = folder.path().join("outer.lisp").display().to_string();
    assert_eq!(run(&format!("(load {outer:?})")), format!("Réti\n{outer}:3:3: oops is not defined"));
}

#[test]
fn random_programs_never_panic() {
    let words: Vec<_> =
        "( ( ( ) ) ) ' \" define lambda let let* cond if . x e4 0 -1 position map apply list car Play Men \
        InstVar Production $x IkMove IkMan Not Attacks After Say Lossage substring range nth #t"
            .split(' ')
            .collect();
    let mut random = fastrand::Rng::with_seed(5);
    let mut lisp = Lisp::new(Position::default(), Patterns::default());
    let programs =
        (0..20_000).map(|_| (0..random.usize(1..7)).map(|_| words[random.usize(..words.len())]).collect::<Vec<_>>());
    let ran =
        programs.filter(|words| lisp.evaluate("test", 1, &format!("({})", words.join(" ")), &mut Vec::new()).is_ok());
    assert!(ran.count() > 50);
}
