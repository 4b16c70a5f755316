//! A list of messages, which is one field: `[{"role": "user", "content": "Solve 53..7..."}, ...]`.

use super::value::Json;
use crate::read::cells::is_open;
use crate::read::damage::Damage;
use crate::read::field::Role;

#[derive(Clone, Copy, PartialEq)]
enum Speaker {
    User,
    Model,
    System,
}

impl<'a> Json<'a> {
    pub(super) fn is_chat(self) -> bool {
        self.is_list_of_objects() && self.elements().into_iter().all(|it| message(it).is_some())
    }

    /// The text that sets the puzzle: the user's, or else the system's, which may also hold an
    /// example. The model's attempts are no puzzles.
    pub(super) fn prompt(self, role: Role) -> Result<Json<'a>, Damage> {
        for speaker in [Speaker::User, Speaker::System] {
            let texts: Vec<_> = self.said_by(speaker).map(|it| (it, it.grid(role))).collect();
            let mut open = texts.iter().filter(|it| is_open(&it.1));
            if let Some(&(text, grid)) = open.next() {
                return if open.all(|it| it.1 == grid) {
                    Ok(text)
                } else {
                    Err(Damage::SeveralPuzzles)
                };
            } else if let Some(it) = texts.iter().find(|it| it.1.is_err_and(Damage::is_of_a_grid)) {
                return Ok(it.0);
            }
        }
        Err(Damage::Missing)
    }

    /// The last of the model's texts that has a grid, sound or damaged.
    pub(super) fn reply(self, role: Role) -> Option<Json<'a>> {
        self.said_by(Speaker::Model)
            .rfind(|it| it.grid(role).err().is_none_or(Damage::is_of_a_grid))
    }

    fn said_by(self, speaker: Speaker) -> impl DoubleEndedIterator<Item = Json<'a>> {
        let messages = self.elements().into_iter().filter_map(message);
        messages.filter(move |it| it.0 == speaker).map(|it| it.1)
    }
}

/// ShareGPT's files say `from` and `value` for `role` and `content`.
fn message(object: Json) -> Option<(Speaker, Json)> {
    let members = object.members();
    let get = |key: &str| members.iter().find(|it| it.0 == key).map(|it| it.1);
    let (role, text) = get("role").zip(get("content")).or(get("from").zip(get("value")))?;
    match role.typed() {
        "user" | "human" => Some((Speaker::User, text)),
        "assistant" | "model" | "gpt" => Some((Speaker::Model, text)),
        "system" | "developer" | "tool" => Some((Speaker::System, text)),
        _ => None,
    }
}
