//! Every element of the page is one Leptos type. `view!` makes a type of each shape, and its own copy of the code that
//! builds, hydrates and updates it, which came to a fifth of the module.

use std::cell::RefCell;
use std::rc::Rc;

use leptos::attr::{Attribute, AttributeValue, NextAttribute};
use leptos::html::{custom, input, textarea};
use leptos::prelude::*;
use leptos::tachys::renderer::RemoveEventHandler;
use leptos::tachys::renderer::dom::Dom;
use send_wrapper::SendWrapper;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::Event;

use super::Views;
use crate::state::watch;

type Follow = Rc<dyn Fn() -> Option<String>>;
type Listener = Rc<dyn Fn(Event)>;

#[derive(Clone, Default)]
struct Settings {
    tag: &'static str,
    attributes: Vec<(&'static str, String)>,
    properties: Vec<(&'static str, Property)>,
    listeners: Vec<(&'static str, Listener)>,
    followed: Option<(&'static str, Follow)>,
}

#[derive(Clone)]
pub enum Property {
    Text(String),
    Flag(bool),
}

#[derive(Clone)]
pub struct Element(SendWrapper<Box<Settings>>);

/// An empty `class` is left out.
pub fn element(tag: &'static str, class: &'static str) -> Element {
    let element = Element(SendWrapper::new(Box::new(Settings { tag, ..Settings::default() })));
    element.with_if(!class.is_empty(), "class", class)
}

impl Element {
    pub fn with(mut self, name: &'static str, value: &str) -> Self {
        self.0.attributes.push((name, value.to_owned()));
        self
    }

    pub fn with_if(self, is_wanted: bool, name: &'static str, value: &str) -> Self {
        if is_wanted { self.with(name, value) } else { self }
    }

    pub fn with_some(self, name: &'static str, value: Option<&str>) -> Self {
        self.with_if(value.is_some(), name, value.unwrap_or_default())
    }

    /// An attribute that follows the signals that `value` reads. For an element that is built only once.
    pub fn following(mut self, name: &'static str, value: impl Fn() -> Option<String> + 'static) -> Self {
        self.0.followed = Some((name, Rc::new(value)));
        self
    }

    pub fn property(mut self, name: &'static str, value: Property) -> Self {
        self.0.properties.push((name, value));
        self
    }

    /// The page's policy forbids the attribute, but not the property.
    pub fn styled(self, declarations: String) -> Self {
        self.property("style", Property::Text(declarations))
    }

    pub fn on<E: JsCast>(self, name: &'static str, listener: impl Fn(E) + 'static) -> Self {
        self.listening(name, Rc::new(move |event| listener(event.unchecked_into())))
    }

    fn listening(mut self, name: &'static str, listener: Listener) -> Self {
        self.0.listeners.push((name, listener));
        self
    }

    pub fn holding(self, children: Views) -> AnyView {
        // To update an element in place, Leptos must find the tag just as the browser spells it.
        let tag = if cfg!(target_arch = "wasm32") { self.0.tag.to_ascii_uppercase() } else { self.0.tag.to_owned() };
        custom(tag).add_any_attr(self).child(children).into_any()
    }

    pub fn saying(self, text: &str) -> AnyView {
        self.holding(vec![text.to_owned().into_any()])
    }

    /// For `input` and `textarea`, which cannot hold the marker that Leptos puts after a list of children.
    pub fn control(self) -> AnyView {
        if self.0.tag == "input" {
            input().add_any_attr(self).into_any()
        } else {
            textarea().add_any_attr(self).into_any()
        }
    }
}

pub struct Mounted {
    node: web_sys::Element,
    attributes: Vec<(&'static str, String)>,
    is_styled: bool,
    /// The browser's listeners stay from one update to the next, and call whichever of these is there by then.
    listeners: Rc<RefCell<Vec<(&'static str, Listener)>>>,
    registrations: Vec<RemoveEventHandler<web_sys::Element>>,
}

fn set_attribute(node: &web_sys::Element, name: &str, value: Option<&str>) {
    let _ = value.map_or_else(|| node.remove_attribute(name), |value| node.set_attribute(name, value));
}

impl Mounted {
    fn new(node: &web_sys::Element, attributes: Vec<(&'static str, String)>, settings: Settings) -> Self {
        if let Some((name, value)) = settings.followed.clone() {
            let node = node.clone();
            watch(move || set_attribute(&node, name, value().as_deref()));
        }
        let mut mounted = Self {
            node: node.clone(),
            attributes,
            is_styled: false,
            listeners: Rc::default(),
            registrations: Vec::new(),
        };
        mounted.update(settings);
        mounted
    }

    fn update(&mut self, Settings { attributes, properties, listeners, .. }: Settings) {
        let is_styled = properties.iter().any(|(name, _)| *name == "style");
        if std::mem::replace(&mut self.is_styled, is_styled) && !is_styled {
            set_attribute(&self.node, "style", None);
        }
        for (name, _) in self.attributes.iter().filter(|(old, _)| attributes.iter().all(|(new, _)| new != old)) {
            set_attribute(&self.node, name, None);
        }
        for (name, value) in attributes.iter().filter(|attribute| !self.attributes.contains(attribute)) {
            set_attribute(&self.node, name, Some(value));
        }
        self.attributes = attributes;
        for (name, property) in properties {
            let value = match property {
                Property::Text(text) => JsValue::from(text),
                Property::Flag(flag) => flag.into(),
            };
            let _ = js_sys::Reflect::set(&self.node, &name.into(), &value);
        }
        self.listen(listeners);
    }

    fn listen(&mut self, listeners: Vec<(&'static str, Listener)>) {
        let earlier = self.listeners.replace(listeners);
        let present = self.listeners.borrow();
        if earlier.iter().map(|(name, _)| name).eq(present.iter().map(|(name, _)| name)) {
            return;
        }
        self.registrations.clear();
        for (nth, (name, _)) in present.iter().enumerate() {
            let listeners = Rc::clone(&self.listeners);
            let call = move |event: JsValue| {
                let listener = Rc::clone(&listeners.borrow()[nth].1);
                listener(event.unchecked_into());
            };
            self.registrations.push(Dom::add_event_listener(&self.node, name, Box::new(call)));
        }
    }
}

impl Attribute for Element {
    const MIN_LENGTH: usize = 0;
    type State = Mounted;
    type AsyncOutput = Self;
    type Cloneable = Self;
    type CloneableOwned = Self;

    fn html_len(&self) -> usize {
        0
    }

    fn to_html(self, html: &mut String, _class: &mut String, _style: &mut String, _inner: &mut String) {
        let Settings { attributes, followed, .. } = *self.0.take();
        let followed = followed.and_then(|(name, value)| Some((name, value()?)));
        attributes.into_iter().chain(followed).for_each(|(name, value)| AttributeValue::to_html(value, name, html));
    }

    fn hydrate<const FROM_SERVER: bool>(self, node: &web_sys::Element) -> Mounted {
        Mounted::new(node, self.0.attributes.clone(), *self.0.take())
    }

    fn build(self, node: &web_sys::Element) -> Mounted {
        Mounted::new(node, Vec::new(), *self.0.take())
    }

    fn rebuild(self, mounted: &mut Mounted) {
        mounted.update(*self.0.take());
    }

    fn into_cloneable(self) -> Self {
        self
    }

    fn into_cloneable_owned(self) -> Self {
        self
    }

    fn dry_resolve(&mut self) {}

    async fn resolve(self) -> Self {
        self
    }
}

impl NextAttribute for Element {
    type Output<Next: Attribute> = (Self, Next);

    fn add_any_attr<Next: Attribute>(self, next: Next) -> (Self, Next) {
        (self, next)
    }
}
