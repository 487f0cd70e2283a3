use triplet_core::edit::Action;
use triplet_core::finding::Severity;
use triplet_core::report::{Layer, Link, Part};

use crate::inspect;

/// Each link, with the kinds of layer that it truly holds.
pub fn links() -> impl Iterator<Item = (&'static str, &'static str)> {
    let lines =
        include_str!("../data/everyday-links.txt").lines().filter(|line| !line.is_empty() && !line.starts_with("# "));
    lines.map(|line| line.split_once('\t').unwrap_or((line, "")))
}

pub fn layers(link: &Link) -> Vec<&Layer> {
    fn with_inner(layer: &Layer) -> Vec<&Layer> {
        let inner = layer.children.iter().flat_map(with_inner).chain(layer.link.iter().flat_map(|link| layers(link)));
        [layer].into_iter().chain(inner).collect()
    }
    let values = link.parameters.iter().chain(&link.fragment_parameters).filter_map(|pair| pair.value.as_ref());
    let parts = values.chain(&link.segments).chain(&link.fragment).chain(&link.route);
    parts.filter_map(Part::layer).chain(link.layer.as_deref()).flat_map(with_inner).collect()
}

#[test]
fn correct_links_raise_no_warning_and_grow_no_false_layer() {
    assert!(links().count() >= 200);
    let mut wrong = Vec::new();
    for (text, kinds) in links() {
        let inspection = inspect(text);
        let warnings = inspection.findings.iter().filter(|finding| finding.severity != Severity::Note);
        wrong.extend(warnings.map(|finding| format!("{text}\n  {}", finding.message)));
        for layer in layers(inspection.link.as_ref().expect(text)) {
            let kind = layer.kind.label.to_lowercase();
            // A token's header is JSON, and a data link's body is text.
            if !kinds.contains(&kind) && !layer.step.words().contains("header") && layer.step.words() != "the body" {
                wrong.push(format!("{text}\n  false {kind} layer: {}", layer.text));
            }
        }
        assert_eq!(crate::edits::after(Action::Fix, text), text);
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn plain_layers_are_found() {
    let mut missed = Vec::new();
    for (text, kinds) in links() {
        let link = inspect(text).link.unwrap();
        let found: Vec<String> = layers(&link).iter().map(|layer| layer.kind.label.to_lowercase()).collect();
        // Times and Base64 are left closed unless their name or content makes them plain.
        let certain = kinds.split(',').filter(|kind| ["link", "json", "jwt"].contains(kind));
        missed.extend(
            certain.filter(|kind| !found.iter().any(|found| found == kind)).map(|kind| format!("{kind} in {text}")),
        );
    }
    assert!(missed.is_empty(), "{}", missed.join("\n"));
}
