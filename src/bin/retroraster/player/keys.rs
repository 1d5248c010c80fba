//! Which keys are down, on terminals that say when a key is let go and on those that do not.

use crossterm::event::{KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use crate::scene::Controls;

/// How long a press counts where no release will come. It outlasts the gap between a held key's repeats.
const TAP_SECONDS: f64 = 0.15;
/// How long a press may go with no repeat and no release. It outlasts the usual wait for a first repeat.
const SILENT_SECONDS: f64 = 1.0;

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Forward,
    Back,
    Left,
    Right,
    TurnLeft,
    TurnRight,
    Higher,
    Lower,
    Space,
    Map,
    Quit,
}

/// The Hangul letters are on the same keys, so that the game works with a Korean input method on.
fn key_of(event: &KeyEvent) -> Option<Key> {
    Some(match event.code {
        KeyCode::Char('c' | 'ㅊ') if event.modifiers.contains(KeyModifiers::CONTROL) => Key::Quit,
        KeyCode::Char('q' | 'Q' | 'ㅂ') | KeyCode::Esc => Key::Quit,
        KeyCode::Char('w' | 'W' | 'ㅈ') | KeyCode::Up => Key::Forward,
        KeyCode::Char('s' | 'S' | 'ㄴ') | KeyCode::Down => Key::Back,
        KeyCode::Char('a' | 'A' | 'ㅁ') => Key::Left,
        KeyCode::Char('d' | 'D' | 'ㅇ') => Key::Right,
        KeyCode::Char('r' | 'R' | 'ㄱ') => Key::Higher,
        KeyCode::Char('f' | 'F' | 'ㄹ') => Key::Lower,
        KeyCode::Char('m' | 'M' | 'ㅡ') => Key::Map,
        KeyCode::Char(' ') => Key::Space,
        KeyCode::Left => Key::TurnLeft,
        KeyCode::Right => Key::TurnRight,
        _ => return None,
    })
}

/// An input method hands over text and not keys, so no release will follow it on any terminal.
fn is_from_input_method(event: &KeyEvent) -> bool {
    matches!(event.code, KeyCode::Char(letter) if !letter.is_ascii())
}

#[derive(Default)]
pub struct Keys {
    /// The seconds for which each key will still count.
    down: [f64; Key::Quit as usize + 1],
    /// Which have repeated since their press, and so are surely keys and not pasted text.
    has_repeated: [bool; Key::Quit as usize + 1],
    /// The newest press while nothing more has been heard of it, and the seconds since.
    silent: Option<(KeyCode, f64)>,
    reports_releases: bool,
    space_pressed: bool,
    map_pressed: bool,
}

impl Keys {
    pub fn take(&mut self, event: &KeyEvent) {
        self.reports_releases |= event.kind != KeyEventKind::Press;
        // Shift may change between a press and its release.
        let code = if let KeyCode::Char(letter) = event.code {
            KeyCode::Char(letter.to_ascii_lowercase())
        } else {
            event.code
        };
        self.silent = match event.kind {
            KeyEventKind::Press => Some((code, 0.0)),
            _ => self.silent.filter(|&(newest, _)| newest != code),
        };
        let Some(key) = key_of(event) else { return };
        self.has_repeated[key as usize] = event.kind == KeyEventKind::Repeat;
        self.space_pressed ^= key == Key::Space && event.kind == KeyEventKind::Press;
        self.map_pressed ^= key == Key::Map && event.kind == KeyEventKind::Press;
        let down = &mut self.down[key as usize];
        *down = match event.kind {
            // Even a tap shorter than a frame counts for that frame.
            KeyEventKind::Release => down.min(f64::MIN_POSITIVE),
            KeyEventKind::Press if is_from_input_method(event) => TAP_SECONDS,
            _ if self.reports_releases => f64::INFINITY,
            _ => TAP_SECONDS,
        };
    }

    /// For when the window loses the focus, and with it the releases.
    pub fn release_all(&mut self) {
        self.down[..Key::Quit as usize].fill(0.0);
    }

    pub fn ask_to_quit(&self) -> bool {
        self.down[Key::Quit as usize] > 0.0
    }

    /// What the keys ask of a frame that lasts `seconds`.
    pub fn spend(&mut self, seconds: f64) -> Controls {
        let level = |key: Key| f64::from(self.down[key as usize] > 0.0);
        let controls = Controls {
            forward: level(Key::Forward) - level(Key::Back),
            right: level(Key::Right) - level(Key::Left),
            turn: level(Key::TurnRight) - level(Key::TurnLeft),
            climb: level(Key::Higher) - level(Key::Lower),
            toggle: std::mem::take(&mut self.space_pressed),
            map: std::mem::take(&mut self.map_pressed),
        };
        self.down.iter_mut().for_each(|left| *left -= seconds);
        self.drop_pasted_text(seconds);
        controls
    }

    /// Pasted text comes as presses that are never released. Only the newest key repeats, so the silence of an older
    /// one means nothing, but that of the newest shows it to be text, along with all that came with it.
    fn drop_pasted_text(&mut self, seconds: f64) {
        self.silent = self.silent.map(|(code, so_far)| (code, so_far + seconds));
        if self.silent.take_if(|(_, so_far)| *so_far >= SILENT_SECONDS).is_some() {
            self.down.iter_mut().zip(self.has_repeated).filter(|(_, held)| !held).for_each(|(down, _)| *down = 0.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use KeyEventKind::{Press, Release, Repeat};

    use super::*;

    /// Forward and right, two seconds after some events on a terminal that reports releases.
    fn later(events: &[(char, KeyEventKind)]) -> (f64, f64) {
        let mut keys = Keys::default();
        for &(letter, kind) in [('x', Release)].iter().chain(events) {
            keys.take(&KeyEvent::new_with_kind(KeyCode::Char(letter), KeyModifiers::NONE, kind));
        }
        let controls = (0..20).map(|_| keys.spend(0.1)).last().unwrap();
        (controls.forward, controls.right)
    }

    #[test]
    fn pasted_text_does_not_stick() {
        assert_eq!(later(&[('w', Press), ('d', Press), ('!', Press), ('v', Release)]), (0.0, 0.0));
        assert_eq!(later(&[('w', Press), ('w', Repeat), ('d', Press)]), (1.0, 0.0));
    }

    #[test]
    fn a_held_key_counts_though_a_newer_one_has_taken_over_the_repeats() {
        assert_eq!(later(&[('w', Press), ('d', Press), ('d', Repeat)]), (1.0, 1.0));
        assert_eq!(later(&[('w', Press), ('D', Press), ('d', Release)]), (1.0, 0.0));
    }
}
