//! Looking a value up by the name that a person typed.

/// The one of `all` that is called `text`, in any case and with any space round it. The error
/// lists the names, for a message.
pub(crate) fn find<T: Copy>(
    all: &[T],
    name: fn(T) -> &'static str,
    text: &str,
) -> Result<T, String> {
    let found = all.iter().copied().find(|&it| name(it).eq_ignore_ascii_case(text.trim()));
    found.ok_or_else(|| all.iter().map(|&it| name(it)).collect::<Vec<_>>().join(", "))
}
