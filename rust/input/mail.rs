//! The headers of mail that was pasted or saved as plain text.

/// Model-written.
const FIELDS: [&str; 12] = [
    "from",
    "name",
    "to",
    "cc",
    "bcc",
    "subject",
    "date",
    "sent",
    "email",
    "reply-to",
    "importance",
    "attachments",
];

pub struct Header<'a> {
    pub lines: usize,
    pub sender: Option<&'a str>,
    /// The subject's line, and the subject.
    pub subject: Option<(usize, &'a str)>,
}

impl<'a> Header<'a> {
    /// From the first of some lines, if they name a sender and either a recipient or a subject.
    pub fn parse(lines: impl Iterator<Item = &'a str>) -> Option<Self> {
        let field = |line: &'a str| {
            let (name, value) = line[..line.floor_char_boundary(14)]
                .split_once(':')
                .map(|(name, _)| (name, line[name.len() + 1..].trim()))?;
            FIELDS.into_iter().find(|field| name.eq_ignore_ascii_case(field)).map(|field| (field, value))
        };
        let fields: Vec<(&str, &str)> = lines.take(FIELDS.len()).map_while(field).collect();
        let place = |wanted: &[&str]| fields.iter().position(|(name, _)| wanted.contains(name));
        // A journey has a "From" and a "To" as well.
        let has_address = fields.iter().any(|(_, value)| value.contains('@'));
        let (sender, subject) = (fields[place(&["from", "name"])?].1, place(&["subject"]));
        (subject.is_some() || (has_address && place(&["to"]).is_some())).then_some(())?;
        let name = sender
            .split(['<', '['])
            .find(|part| !part.trim().is_empty())
            .unwrap_or_default()
            .trim_matches([' ', '"', '\'', '>']);
        Some(Self {
            lines: fields.len(),
            sender: Some(name).filter(|name| !name.is_empty()),
            subject: subject.map(|line| (line, fields[line].1)),
        })
    }
}

/// "On Monday, someone wrote:", after which the words are someone else's.
pub fn introduces_quotation(line: &str) -> bool {
    line.ends_with("wrote:")
        || line.ends_with("writes:")
        || (line.starts_with("--") && line.to_lowercase().contains("message"))
}
