//! An adapter that has been opened.

use std::sync::Arc;

use loshu::front::device::{Blueprint, Device, Executor};
use loshu::{Error, ErrorKind, Monitor, Result};

use crate::adapters::{Adapter, FEATURES, adapters};
use crate::dispatches::{Dispatcher, Pace, Turns};
use crate::faults::{Faults, failure};
use crate::pipelines::Pipelines;
use crate::shader::Worker;

/// A load ends with workers idle while others finish their last few roots, so each should get many.
const ROOTS_A_WORKER: usize = 64;

/// A graphics card to count on: see [`loshu::Search::device`]. Its clones share the card, and the shaders that
/// have been compiled for it.
#[derive(Clone, Debug)]
pub struct Gpu {
    pub(crate) adapter: Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) faults: Faults,
    pub(crate) worker: Worker,
    pub(crate) workers: u32,
    pub(crate) pace: Pace,
    pub(crate) turns: Arc<Turns>,
    pub(crate) pipelines: Arc<Pipelines>,
}

impl Gpu {
    /// Opens the first of [`adapters`].
    pub fn best() -> Result<Self> {
        match adapters().first() {
            Some(adapter) => Self::open(adapter),
            None => Err(Self::none_found()),
        }
    }

    /// The error for a machine without an adapter.
    #[doc(hidden)]
    pub fn none_found() -> Error {
        Error::new("no GPU adapter was found").of_kind(ErrorKind::Device).with_help(
            "install your card's driver for Vulkan, Metal or DirectX 12; on Debian, the packages `libvulkan1` and \
             `mesa-vulkan-drivers` serve AMD and Intel cards, and imitate a card where there is none",
        )
    }

    /// Opens one of them.
    pub fn open(adapter: &Adapter) -> Result<Self> {
        if let Some(lack) = adapter.lack() {
            let error = Error::new(format!("the adapter `{}` lacks {lack}", adapter.name())).of_kind(ErrorKind::Device);
            return Err(error.with_advice("update its driver, or count with <device=cpu>"));
        }
        let limits = adapter.handle.limits();
        let constant_words = limits.max_uniform_buffer_binding_size as usize / size_of::<u32>();
        let coherence = adapter.handle.features() & wgpu::Features::MEMORY_DECORATION_COHERENT;
        let wishes = wgpu::DeviceDescriptor {
            required_features: FEATURES | coherence,
            required_limits: limits,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.handle.request_device(&wishes)).map_err(failure)?;
        Ok(Self {
            faults: Faults::of(&device),
            worker: Worker::new(adapter.lanes() as usize, constant_words, !coherence.is_empty()),
            workers: adapter.workers(),
            adapter: adapter.clone(),
            device,
            queue,
            pace: Pace::USUAL,
            turns: Arc::default(),
            pipelines: Arc::default(),
        })
    }
}

impl Device for Gpu {
    fn roots_wanted(&self) -> usize {
        ROOTS_A_WORKER * self.workers as usize
    }

    fn compile(&self, blueprint: &Blueprint, monitor: &dyn Monitor) -> Result<Box<dyn Executor + '_>> {
        Ok(Box::new(Dispatcher::new(self, blueprint, monitor)?))
    }
}
