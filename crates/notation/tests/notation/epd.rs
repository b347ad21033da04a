use lossage_notation::TextReader;
use lossage_notation::epd::{Epd, EpdReader};

const KINGS: &str = "4k3/8/8/8/8/8/8/4K3 w - -";

#[test]
fn a_record_is_written_as_it_was_read() {
    for rest in ["", " 3 40", r#" bm Kd1 Kd2; id "a; b"; ep;"#, " hmvc 3; fmvn 40;", " 3 40 hmvc 3;"] {
        let line = format!("{KINGS}{rest}");
        assert_eq!(line.parse::<Epd>().unwrap().to_string(), line);
    }
}

#[test]
fn counters_come_from_the_fen_or_from_operations() {
    for rest in ["3 40 ;D1 5", "hmvc 3; fmvn 40"] {
        let record: Epd = format!("{KINGS} {rest}").parse().unwrap();
        assert_eq!(record.position().to_string(), format!("{KINGS} 3 40"));
    }
}

#[test]
fn moves_are_read_in_any_algebraic_form() {
    let record: Epd = format!("{KINGS} bm bm Ke1-d1, e1d2 Kf1; am Ke3").parse().unwrap();
    assert_eq!(format!("{:?}", record.moves("bm").unwrap()), "[e1d1, e1d2, e1f1]");
    assert_eq!(record.moves("am").unwrap_err().to_string(), "Ke3 is illegal: no king can go there");
}

#[test]
fn a_bad_line_is_named_and_the_rest_are_read() {
    let text = format!("My suite\n\n{KINGS} id \"1\"\n# note\nnonsense\n{KINGS} id \"2\n{KINGS} id 3");
    let records = EpdReader::new(TextReader::from_text("a.epd", text));
    let read: Vec<String> = records
        .map(|record| record.map_or_else(|error| error.to_string(), |record| record.operand("id").unwrap().to_owned()))
        .collect();
    assert_eq!(
        read,
        ["1", "a.epd:5: a FEN has 4 to 6 fields, not 1", "a.epd:6: a quotation mark is never closed", "3"]
    );
}

#[test]
fn an_operation_is_never_taken_for_a_counter() {
    for (rest, opcode) in [("; 5 men", "5"), (r#" "5" men"#, "5"), (r#" "" men"#, "")] {
        let record: Epd = format!("{KINGS}{rest}").parse().unwrap();
        assert_eq!((record.position().halfmove_clock(), record.operand(opcode)), (0, Some("men")));
        assert_eq!(record.to_string().parse(), Ok(record));
    }
}
