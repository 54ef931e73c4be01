//! What is put right in a file without a word, because its meaning is plain.

use toml::Value;
use toml::de::DeValue;

use super::wording::is_control;
use crate::content::Zone;

/// Text as one line: a break or a tab is a space, and other control characters are dropped.
pub(super) fn line(text: &str) -> String {
    lines(text).replace(['\n', '\t'], " ")
}

/// Text with no control characters but line feeds and tabs.
pub(super) fn lines(text: &str) -> String {
    text.replace(|it| is_control(it) && !matches!(it, '\n' | '\t'), "")
}

/// A parsed table without its spans. No key keeps a control character.
pub(super) fn plain_table(table: &DeValue) -> toml::Table {
    let entries = table.as_table().into_iter().flatten();
    entries
        .map(|(key, value)| (line(key.get_ref()), plain(value.get_ref())))
        .collect()
}

/// A number that is too large for its type becomes a large float, for the walk to refuse.
fn plain(value: &DeValue) -> Value {
    match value {
        DeValue::String(text) => Value::String(lines(text)),
        DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
            .map_or_else(|_| float(number.as_str()), Value::Integer),
        DeValue::Float(number) => float(number.as_str()),
        DeValue::Boolean(flag) => Value::Boolean(*flag),
        DeValue::Datetime(time) => Value::Datetime(*time),
        DeValue::Array(list) => list
            .iter()
            .map(|item| plain(item.get_ref()))
            .collect::<Vec<_>>()
            .into(),
        DeValue::Table(_) => Value::Table(plain_table(value)),
    }
}

fn float(digits: &str) -> Value {
    Value::Float(digits.parse().unwrap_or(f64::MAX))
}

/// Moves each radius that a zone leaves out just enough to keep the three in order.
pub(super) fn nest_radii(file: &mut Value) {
    let usual = Zone::default();
    let radii = [
        ("spawn_radius", usual.spawn_radius),
        ("roam_radius", usual.roam_radius),
        ("leash_radius", usual.leash_radius),
    ];
    let zones = file.get_mut("zone").and_then(Value::as_array_mut);
    for zone in zones.into_iter().flatten().filter_map(Value::as_table_mut) {
        let given = radii.map(|(key, _)| zone.get(key).and_then(number));
        for (index, (key, usual)) in radii.into_iter().enumerate() {
            let (inner, outer) = given.split_at(index);
            let grown = inner
                .iter()
                .flatten()
                .fold(f64::from(usual), |a, &b| a.max(b));
            let radius = outer.iter().flatten().fold(grown, |a, &b| a.min(b));
            zone.entry(key).or_insert(radius.into());
        }
    }
}

/// The value of a whole number or a decimal.
pub(super) fn number(value: &Value) -> Option<f64> {
    let whole = value.as_integer().map(|whole| whole as f64);
    whole.or(value.as_float())
}
