//! Secrets that a link's scheme keeps in a place of its own.

use super::search::merged;
use super::{Search, Sort};
use crate::known::proxy::{self, PASSWORD_AS_USER, Settings};
use crate::known::{Setting, intent, wifi};
use crate::layers::content::Body;
use crate::layers::{Holds, base64};
use crate::link::{self, Parts, Syntax};
use crate::{Span, Splice};

impl Search<'_> {
    /// `None` unless the text is a network's QR code.
    pub(super) fn wifi(&mut self, text: &str, parts: &Parts) -> Option<Vec<Splice>> {
        let mut fields = wifi::fields(text, parts).peekable();
        fields.peek()?;
        let passwords = fields.filter(|(key, _)| key.eq_ignore_ascii_case("P"));
        Some(passwords.flat_map(|(_, value)| self.mask(text, value, "", Sort::Password)).collect())
    }

    /// A network's name may hold spaces, so among other words its code is not found as a link is.
    pub(super) fn wifi_in_line(&mut self, line: &str) -> Vec<Splice> {
        const END: &str = ";;";
        let (mut masks, mut done) = (Vec::new(), 0);
        while let Some(start) = crate::text::find(&line[done..], "WIFI:").map(|len| done + len) {
            // A password's own last `;` is escaped, and stands before the two.
            let len = line[start..].match_indices(END).find(|&(at, _)| !line[..start + at].ends_with('\\'));
            done = len.map_or(line.len(), |(len, _)| start + len + END.len());
            let code = &line[start..done];
            let found = link::split(code).and_then(|parts| self.wifi(code, &parts));
            masks.extend(Splice::all_shifted(found.unwrap_or_default(), start));
        }
        masks
    }

    /// The range of a proxy's login or settings, and the masks for it.
    pub(super) fn proxy(&mut self, text: &str, parts: &Parts) -> Option<(Span, Vec<Splice>)> {
        if parts.has_scheme(text, PASSWORD_AS_USER) {
            let user = parts.user?;
            let login = Span::new(user.start, parts.password.unwrap_or(user).end);
            return Some((login, self.mask(text, login, "", Sort::Password)));
        }
        let range = proxy::packed_range(text, parts)?;
        let Some(settings) = Settings::of(text, parts) else {
            // Settings that were cut short still hold the password.
            return Some((range, self.mask(text, range, "", Sort::Password)));
        };
        let mut inner = if settings.is_json() { self.inside(&settings.text, "") } else { Vec::new() };
        if let Some(password) = settings.password() {
            inner.extend(self.mask(&settings.text, password, "", Sort::Password));
        }
        if inner.is_empty() {
            return Some((range, inner));
        }
        let masked = Splice::apply_all(&settings.text, &merged(inner));
        Some((range, vec![Splice::new(range, settings.pack(text, &masked))]))
    }

    /// The range of a `data:` link's body and the masks for it, if it holds a secret.
    pub(super) fn data_body(&mut self, text: &str, parts: &Parts) -> Option<(Span, Vec<Splice>)> {
        let body = Body::of(text, parts)?;
        let masks = match body.text() {
            Some(plain) => self.repacked_body(text, &body, &plain),
            // Escapes that are no text may stand beside a secret that is.
            None if body.range.of(text).contains('%') => self.value(text, body.range, Syntax::Escaped, ""),
            None => return None,
        };
        (!masks.is_empty()).then_some((body.range, masks))
    }

    /// What cannot be packed again is masked whole.
    fn repacked_body(&mut self, text: &str, body: &Body, plain: &str) -> Vec<Splice> {
        let inner = self.inside(plain, "");
        if inner.is_empty() {
            return inner;
        }
        let masks = body.pack(text, &Splice::apply_all(plain, &inner));
        masks.unwrap_or_else(|_| vec![Splice::new(body.range, crate::known::MASK)])
    }

    /// Whether a fragment is a page's state, such as a diagram, and so no key. Plain Base64 may be either.
    pub(super) fn is_packed_state(&mut self, fragment: &str) -> bool {
        let Some(Ok((layer, format))) = self.unpack(fragment) else { return false };
        matches!(format.holds, Holds::Text) && layer.kind != base64::FORMAT.kind
    }

    /// The masks for the pairs in an Android intent's fragment.
    pub(super) fn intent(&mut self, text: &str, parts: &Parts, setting: &Setting) -> Vec<Splice> {
        let mut masks = Vec::new();
        for (name, value) in intent::pairs(text, parts) {
            let name = intent::extra(name).unwrap_or(name);
            match self.named(text, value, name, setting.look_up(name, value.of(text))) {
                Some(named) => masks.extend(named),
                None => masks.extend(self.value(text, value, Syntax::Escaped, name)),
            }
        }
        masks
    }
}
