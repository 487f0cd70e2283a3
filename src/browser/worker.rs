//! Talks to the workers. A reply that has been overtaken is dropped, and a worker that is stuck or dead is replaced.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;

use js_sys::{Array, Uint8Array};
use leptos::prelude::TimeoutHandle;
use triplet_core::messages::{Reply, Request};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, HtmlElement, Worker};

use super::{after, element, host, when};
use crate::later;

/// How long a worker may stay silent, at the first try and the second, besides the time to get through the request.
const PATIENCE_MS: [u64; 2] = [2_500, 20_000];
const BYTES_IN_A_MS: u64 = 256;

/// Two workers, so that a long conversion never holds up the breakdown and can be ended by itself.
#[derive(Clone, Copy)]
pub enum Lane {
    Quick,
    Bulk,
}

/// What a request is about, by which it can be cancelled.
#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Answer,
    /// An edit or an action.
    Change,
    Seek,
    Place,
    Table,
    /// Of the pane with this id.
    Lines(&'static str),
    Compare,
    Bulk,
}

type OnReply = Rc<dyn Fn(Reply, Option<Blob>)>;
/// Called when the request's turn comes, so that it sees what the ones before it did.
type Prepare = Box<dyn FnOnce() -> (Request, Option<Blob>, OnReply)>;

struct Running {
    id: u32,
    topic: Option<Topic>,
    message: Array,
    bytes: usize,
    tries: usize,
    /// `None` once it has been overtaken.
    on_reply: Option<OnReply>,
}

#[derive(Default)]
struct State {
    worker: Option<Worker>,
    is_starting: bool,
    /// The worker is the first part of its module, and crashes where it needs the rest.
    is_partial: bool,
    is_held: bool,
    waiting: VecDeque<(Option<Topic>, Prepare)>,
    running: Option<Running>,
    last_id: u32,
    watchdog: Option<TimeoutHandle>,
}

impl State {
    /// Forgets the requests on `topic`. True if one of them is running.
    fn overtake(&mut self, topic: Topic) -> bool {
        self.waiting.retain(|(other, _)| *other != Some(topic));
        let Some(running) = self.running.as_mut().filter(|running| running.topic == Some(topic)) else { return false };
        running.on_reply = None;
        true
    }

    /// Of each request whose reply is still wanted.
    fn open_topics(&self) -> impl Iterator<Item = Option<Topic>> {
        let running = self.running.iter().filter(|running| running.on_reply.is_some());
        running.map(|running| running.topic).chain(self.waiting.iter().map(|(topic, _)| *topic))
    }

    fn begin(&mut self, topic: Option<Topic>, request: &[u8], blob: Option<Blob>, on_reply: OnReply) {
        self.last_id += 1;
        let (id, bytes) = (self.last_id, request.len());
        let message = Array::of3(&id.into(), &Uint8Array::from(request), &blob.into());
        self.running = Some(Running { id, topic, message, bytes, tries: 0, on_reply: Some(on_reply) });
    }
}

thread_local! {
    static LANES: RefCell<[State; 2]> = RefCell::default();
}

/// Says so while a request waits for its worker to load.
fn show_wait() {
    let is_awaited = |state: &State| state.worker.is_none() && state.open_topics().next().is_some();
    if let Some(banner) = element::<HtmlElement>("awaited") {
        banner.set_hidden(!LANES.with_borrow(|lanes| lanes.iter().any(is_awaited)));
    }
}

impl Lane {
    fn with<T>(self, change: impl FnOnce(&mut State) -> T) -> T {
        LANES.with_borrow_mut(|lanes| change(&mut lanes[self as usize]))
    }

    /// It replaces any earlier request on its topic.
    pub fn ask(
        self,
        topic: Option<Topic>,
        request: Request,
        blob: Option<Blob>,
        on_reply: impl Fn(Reply, Option<Blob>) + 'static,
    ) {
        if let Some(topic) = topic {
            self.cancel(topic);
        }
        self.ask_in_turn(topic, Box::new(move || (request, blob, Rc::new(on_reply))));
    }

    /// It comes after the earlier requests on its topic.
    pub fn ask_in_turn(self, topic: Option<Topic>, prepare: Prepare) {
        self.with(|state| state.waiting.push_back((topic, prepare)));
        self.advance();
    }

    pub fn cancel(self, topic: Topic) {
        if self.with(|state| state.overtake(topic)) && topic == Topic::Bulk {
            self.replace_worker();
        }
        show_wait();
    }

    /// Whether a reply on `topic` is still to come.
    pub fn owes(self, topic: Topic) -> bool {
        self.with(|state| state.open_topics().any(|open| open == Some(topic)))
    }

    /// Starts the worker on the first part of its module. `then` is called once it is whole, or has failed to load.
    pub fn start_early(self, then: impl Fn() + 'static) {
        self.with(|state| state.is_partial = true);
        self.advance();
        when(host().load_whole_worker(), move |whole| {
            if whole.is_none() {
                return then();
            }
            if self.with(|state| state.is_partial) {
                self.replace_worker();
            }
            self.ask(None, Request::WarmUp, None, move |_, _| then());
        });
    }

    /// While a lane is held, its requests wait.
    pub fn hold(self, is_held: bool) {
        self.with(|state| state.is_held = is_held);
        self.advance();
    }

    /// Starts the worker if there is none, and gives it the next request if it is free.
    fn advance(self) {
        show_wait();
        if self.with(|state| state.worker.is_none() && !std::mem::replace(&mut state.is_starting, true)) {
            return later::load(Box::new(move |is_loaded| if is_loaded { self.start() } else { self.started(None) }));
        }
        let is_free = self.with(|state| state.worker.is_some() && state.running.is_none() && !state.is_held);
        if is_free && let Some((topic, prepare)) = self.with(|state| state.waiting.pop_front()) {
            let (request, blob, on_reply) = prepare();
            let bytes = (later::get().unwrap_throw().pack)(&request);
            self.with(|state| state.begin(topic, &bytes, blob, on_reply));
            self.send();
        }
    }

    fn start(self) {
        let on_message = Closure::<dyn Fn(JsValue)>::new(move |message| self.receive(message)).into_js_value();
        let is_whole = !self.with(|state| state.is_partial);
        when(host().start_worker(is_whole, on_message.unchecked_ref()), move |worker| self.started(worker));
    }

    fn started(self, worker: Option<JsValue>) {
        let Some(worker) = worker else {
            let (running, waiting) = self.with(|state| {
                state.is_starting = false;
                (state.running.take(), std::mem::take(&mut state.waiting))
            });
            let waiting = waiting.into_iter().map(|(_, prepare)| prepare().2);
            for on_reply in running.and_then(|running| running.on_reply).into_iter().chain(waiting) {
                on_reply(
                    Reply::Failed("The part of this page that checks links could not be loaded.".to_owned()),
                    None,
                );
            }
            return show_wait();
        };
        self.with(|state| (state.worker, state.is_starting) = (Some(worker.unchecked_into()), false));
        self.send();
        self.advance();
    }

    fn send(self) {
        self.with(|state| {
            if let Some((worker, running)) = state.worker.as_ref().zip(state.running.as_ref()) {
                worker.post_message(&running.message).unwrap_throw();
            }
        });
        self.reset_watchdog();
    }

    fn reset_watchdog(self) {
        self.with(|state| {
            state.watchdog.take().inspect(|watchdog| watchdog.clear());
            let patience = |running: &Running| PATIENCE_MS[running.tries] + running.bytes as u64 / BYTES_IN_A_MS;
            if let (Some(running), Some(_)) = (&state.running, &state.worker) {
                state.watchdog = after(patience(running), move || self.replace_worker());
            }
        });
    }

    /// `message` is `[id, reply, blob]`, or `null` if the worker crashed.
    fn receive(self, message: JsValue) {
        let Ok(message) = message.dyn_into::<Array>() else { return self.replace_worker() };
        if self.with(|state| state.running.as_ref().map(|running| f64::from(running.id))) != message.get(0).as_f64() {
            return;
        }
        let reply = (later::get().unwrap_throw().unpack)(&Uint8Array::new(&message.get(1)).to_vec());
        let on_reply = self.with(|state| match reply {
            Reply::Progress(_) => state.running.as_ref()?.on_reply.clone(),
            _ => state.running.take()?.on_reply,
        });
        self.reset_watchdog();
        if let Some(on_reply) = on_reply {
            on_reply(reply, message.get(2).dyn_into().ok());
        }
        self.advance();
    }

    /// The running request is tried once more on the new worker, unless nobody waits for it. That worker is whole.
    fn replace_worker(self) {
        let given_up = self.with(|state| {
            state.worker.take().inspect(|worker| worker.terminate());
            let was_whole = !std::mem::take(&mut state.is_partial);
            state.running.iter_mut().for_each(|running| running.tries += usize::from(was_whole));
            state.running.take_if(|running| running.on_reply.is_none() || running.tries == PATIENCE_MS.len())?.on_reply
        });
        self.reset_watchdog();
        if let Some(on_reply) = given_up {
            on_reply(
                Reply::Failed("The work on this input failed or took too long, so it was stopped.".to_owned()),
                None,
            );
        }
        self.advance();
    }
}
