use crossterm::event::{
    KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use proptest::prelude::*;

use super::*;

const fn ms(millis: u64) -> Duration {
    Duration::from_millis(millis)
}

fn feed(decoder: &mut Decoder, bytes: &[u8], now: Duration) -> Vec<Input> {
    let mut inputs = Vec::new();
    decoder.feed(bytes, now, |input| inputs.push(input));
    inputs
}

fn decode(text: &str) -> Vec<Input> {
    feed(&mut Decoder::default(), text.as_bytes(), ms(0))
}

fn key(code: KeyCode) -> Input {
    Input::Event(Event::Key(code.into()))
}

fn letter(letter: char) -> Input {
    key(KeyCode::Char(letter))
}

fn chord(letter: char, modifiers: KeyModifiers, kind: KeyEventKind) -> Input {
    Input::Event(Event::Key(KeyEvent::new_with_kind(
        KeyCode::Char(letter),
        modifiers,
        kind,
    )))
}

fn mouse(kind: MouseEventKind, column: u16, row: u16) -> Input {
    Input::Event(Event::Mouse(MouseEvent {
        kind,
        column,
        row,
        modifiers: KeyModifiers::NONE,
    }))
}

fn spellings() -> Vec<(&'static str, Input)> {
    use KeyEventKind::*;
    vec![
        ("d", letter('d')),
        ("в", letter('в')),
        ("漢", letter('漢')),
        ("D", chord('D', KeyModifiers::SHIFT, Press)),
        ("\x03", chord('c', KeyModifiers::CONTROL, Press)),
        ("\r", key(KeyCode::Enter)),
        ("\x7f", key(KeyCode::Backspace)),
        ("\x1b[A", key(KeyCode::Up)),
        ("\x1bOD", key(KeyCode::Left)),
        ("\x1b[6~", key(KeyCode::PageDown)),
        ("\x1bOR", key(KeyCode::F(3))),
        ("\x1b[13~", key(KeyCode::F(3))),
        ("\x1b[[C", key(KeyCode::F(3))),
        ("\x1b[27u", key(KeyCode::Esc)),
        ("\x1b[119u", letter('w')),
        ("\x1b[100;1:2u", chord('d', KeyModifiers::NONE, Repeat)),
        ("\x1b[119:87;2:3u", chord('W', KeyModifiers::SHIFT, Release)),
        ("\x1b[47:63;2u", chord('?', KeyModifiers::SHIFT, Press)),
        ("\x1b[1074::100u", letter('d')),
        ("\x1b[1089::99;5u", chord('c', KeyModifiers::CONTROL, Press)),
        ("\x1b[122::119u", letter('z')),
        ("\x1b[57419u", key(KeyCode::Up)),
        ("\x1b[27;5;99~", chord('c', KeyModifiers::CONTROL, Press)),
        (
            "\x1b[<0;10;5M",
            mouse(MouseEventKind::Down(MouseButton::Left), 9, 4),
        ),
        (
            "\x1b[<34;300;1M",
            mouse(MouseEventKind::Drag(MouseButton::Right), 299, 0),
        ),
        (
            "\x1b[<2;1;1m",
            mouse(MouseEventKind::Up(MouseButton::Right), 0, 0),
        ),
        ("\x1b[<65;2;2M", mouse(MouseEventKind::ScrollDown, 1, 1)),
        (
            "\x1b[M dw",
            mouse(MouseEventKind::Down(MouseButton::Left), 67, 86),
        ),
        ("\x1b[O", Input::Event(Event::FocusLost)),
        (
            "\x1b[200~w\x03\x1b[Ad\x1b[201~",
            Input::Event(Event::Paste("wd".into())),
        ),
        ("\x1b[0n", Input::Reply(Reply::Status)),
        ("\x1b[?62;22c", Input::Reply(Reply::Attributes)),
        ("\x1b[4;3R", Input::Reply(Reply::Cursor(2))),
        ("\x1b[?15u", Input::Reply(Reply::Keyboard(15))),
    ]
}

#[test]
fn a_change_in_how_letters_are_spelt_is_told_before_the_letter() {
    let (spelt, bare) = (Input::Spelling(true), Input::Spelling(false));
    let expected = [
        letter('a'),
        spelt,
        letter('w'),
        letter('w'),
        bare,
        letter('d'),
    ];
    assert_eq!(decode("a\x1b[119u\x1b[119ud"), expected);
}

#[test]
fn each_spelling_means_the_same_wherever_a_read_splits_it() {
    for (text, meaning) in spellings() {
        let bytes = [text.as_bytes(), b"x"].concat();
        for split in 0..bytes.len() {
            let mut decoder = Decoder::default();
            let mut inputs = feed(&mut decoder, &bytes[..split], ms(0));
            assert_eq!(decoder.expire(ms(40)), None);
            inputs.extend(feed(&mut decoder, &bytes[split..], ms(40)));
            inputs.retain(|input| !matches!(input, Input::Spelling(_)));
            assert_eq!(
                inputs,
                [meaning.clone(), letter('x')],
                "{text:?} split at {split}"
            );
            assert_eq!(decoder.deadline(), None);
        }
    }
}

#[test]
fn a_lone_escape_is_the_key_within_a_tenth_of_a_second() {
    let mut decoder = Decoder::default();
    assert_eq!(feed(&mut decoder, b"\x1b", ms(0)), []);
    assert!(
        decoder
            .deadline()
            .is_some_and(|deadline| deadline < ms(100))
    );
    assert_eq!(
        decoder.expire(ms(99)),
        Some(Event::Key(KeyCode::Esc.into()))
    );
    assert_eq!(decoder.deadline(), None);
}

#[test]
fn escape_swallows_no_key_that_follows_it() {
    assert_eq!(
        decode("\x1bxd"),
        [key(KeyCode::Esc), letter('x'), letter('d')]
    );
    assert_eq!(decode("\x1b]"), [key(KeyCode::Esc), letter(']')]);
    assert_eq!(decode("\x1b\x1b[A"), [key(KeyCode::Esc), key(KeyCode::Up)]);
}

#[test]
fn unknown_sequences_and_bare_modifiers_say_nothing() {
    let noise = [
        "\x1b[?2026;2$y",
        "\x1b]11;rgb:dddd/aaaa/0000\x07",
        "\x1b]11;rgb:dddd/aaaa/0000\x1b\\",
        "\x1bP>|wasd 1.0\x1b\\",
        "\x1b_Gi=1;OK\x1b\\",
        "\x1b[57441;2u",
        "\x1b[<0;0;0M",
    ];
    for text in noise {
        assert_eq!(decode(&format!("{text}d")), [letter('d')], "{text:?}");
    }
}

#[test]
fn a_paste_that_never_ends_gives_way_even_while_keys_are_pressed() {
    let mut decoder = Decoder::default();
    feed(&mut decoder, b"\x1b[200~", ms(0));
    let heard = (1..20).find(|tenth| {
        decoder.expire(ms(tenth * 100));
        !feed(&mut decoder, b"d", ms(tenth * 100)).is_empty()
    });
    assert_eq!(heard, Some(5));
}

#[test]
fn a_long_paste_stays_a_paste_and_is_cut_short() {
    let mut decoder = Decoder::default();
    feed(&mut decoder, b"\x1b[200~", ms(0));
    for tenth in 1..50 {
        assert_eq!(decoder.expire(ms(tenth * 100)), None);
        assert_eq!(feed(&mut decoder, &[b'd'; 400], ms(tenth * 100)), []);
    }
    let text = "d".repeat(LONGEST_PASTE);
    assert_eq!(
        feed(&mut decoder, b"\x1b[201~", ms(5000)),
        [Input::Event(Event::Paste(text))]
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn after_any_noise_and_a_second_of_quiet_the_keyboard_works(
        noise in prop::collection::vec(
            prop_oneof![any::<u8>(), prop::sample::select(b"\x1b\x1b\x1b[[]OPM_<?;:0012~u".to_vec())],
            0..40,
        ),
    ) {
        let mut decoder = Decoder::default();
        feed(&mut decoder, &noise, ms(0));
        decoder.expire(ms(1000));
        prop_assert_eq!(feed(&mut decoder, b"d\x1b[A", ms(1000)), [letter('d'), key(KeyCode::Up)]);
    }
}
