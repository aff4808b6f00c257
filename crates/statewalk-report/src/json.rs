//! JSON for a page: safe inside a `<script>` element, and of a bounded size.

use serde::Serialize;

pub fn of(value: &(impl Serialize + ?Sized)) -> String {
    escaped(&serde_json::to_string(value).expect("all that a page shows can be JSON"))
}

/// In JSON, `<` can stand only inside a string, where this escape means the same.
pub fn escaped(json: &str) -> String {
    json.replace('<', "\\u003c")
}

/// An array of the first `items` that fit in `bytes`, and their number.
pub fn array(items: impl IntoIterator<Item = impl AsRef<str>>, bytes: usize) -> (String, usize) {
    let (mut array, mut count) = (String::from("["), 0);
    for item in items {
        if array.len() + item.as_ref().len() > bytes {
            break;
        }
        array.extend([if count == 0 { "" } else { "," }, item.as_ref()]);
        count += 1;
    }
    (array + "]", count)
}

pub fn object(fields: &[(&str, &str)]) -> String {
    let fields: Vec<_> = fields.iter().map(|(name, json)| format!("\"{name}\":{json}")).collect();
    format!("{{{}}}", fields.join(","))
}
