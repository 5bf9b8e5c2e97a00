use std::path::PathBuf;
use std::sync::mpsc;
use std::thread::{self, JoinHandle};

use cabinet_driver::{Driver, Failure, Plan};
use cabinet_native::{Launch, STACK_BYTES, SystemClock, block_on};
use cabinet_session::Recording;
use cabinet_ui::{Feed, Presenter};

use super::environment::NativeEnvironment;
use super::{EventFormat, inputs};
use crate::cli::Playing;
use crate::games::Origin;
use crate::home::{Code, Home};
use crate::memory::MemoryLimit;
use crate::output;

/// What to play, and where its files go.
#[derive(Clone, Default)]
pub struct RunConfig {
    pub plan: Plan,
    pub launch: Launch,
    /// Absent if a watcher will send the code.
    pub library: Option<Code>,
    pub record: Option<PathBuf>,
    /// The save to continue, in place of the game's own.
    pub save: Option<Recording>,
    /// The folder that loops are saved in.
    pub loops: PathBuf,
    pub events: EventFormat,
}

impl RunConfig {
    pub fn new(flags: &Playing, origin: &Origin) -> Result<Self, Failure> {
        flags.record.as_deref().map(output::check_writable).transpose()?;
        let (assets, in_process) = (flags.assets.open(origin.assets()), flags.in_process);
        Ok(Self {
            plan: inputs::plan(flags)?,
            launch: Launch { in_process, assets, echoes_log: true, ..Launch::default() },
            library: None,
            record: flags.record.clone(),
            save: None,
            loops: ".".into(),
            events: EventFormat::Text,
        })
    }

    /// Starts the game, for the caller to drive on its own thread.
    pub async fn start(&self, home: &Home) -> Driver {
        let assets = self.launch.assets.folder().into();
        let mut environment = NativeEnvironment::new(home, assets, &self.record, &self.loops);
        environment.chosen_save.clone_from(&self.save);
        let library = self.library.as_ref().map(|code| code.copy(home));
        let is_sandboxed = matches!(&library, Some(Ok(library)) if library.is_sandboxed());
        environment.sandboxed = is_sandboxed.then(MemoryLimit::start);
        let mut driver = Driver::new(self.plan.clone(), Box::new(environment));
        if let Some(library) = library {
            driver.start(library.map(|library| self.launch.program(library))).await;
        }
        driver
    }

    /// Starts it on a thread of its own, so that a slow or hung game never stops the caller. That
    /// thread first waits for `earlier`, whose save it may go on from. It calls `wake` with each
    /// update, and ends when the feed is dropped.
    pub fn spawn(
        self,
        home: &Home,
        earlier: Option<RunThread>,
        wake: impl Fn() + Send + 'static,
    ) -> Result<(Feed, RunThread), Failure> {
        let (requests, inbox) = futures_channel::mpsc::unbounded();
        let (outbox, updates) = mpsc::channel();
        let (home, Launch { assets, log, .. }) = (home.clone(), self.launch.clone());
        let receive = Box::new(move |patience| updates.recv_timeout(patience).ok());
        let feed = Feed::new((requests, receive), &SystemClock, assets, log);
        let serve = async move || {
            earlier.into_iter().for_each(RunThread::report);
            let (driver, Self { launch, events, .. }) = (self.start(&home).await, self);
            let listener = Box::new(move |event: &_, state: Option<&_>| events.print(event, state));
            let respond = |update| {
                let _ = outbox.send(update);
                wake();
            };
            Presenter::new(driver, &SystemClock, launch.assets, listener)
                .serve(inbox, respond)
                .await
        };
        let thread = thread::Builder::new().name("driver".into()).stack_size(STACK_BYTES);
        let thread = thread.spawn(move || block_on(serve()));
        let no_thread = |error| Failure::Usage(format!("cannot start a thread: {error}"));
        Ok((feed, RunThread(thread.map_err(no_thread)?)))
    }
}

pub struct RunThread(JoinHandle<Result<(), Failure>>);

impl RunThread {
    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// How the run ended. Once its feed is dropped, this can take as long as a hang.
    pub fn wait(self) -> Result<(), Failure> {
        self.0.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// The same for a game that was left, which no longer decides the exit status.
    pub fn report(self) {
        match self.wait() {
            Ok(()) | Err(Failure::Reported) => {}
            Err(failure) => log::warn!("{failure}"),
        }
    }
}
