//! An adapter that has been opened, and the compiling of a plan for it.

use std::sync::{Arc, mpsc};

use loshu::front::device::{Blueprint, Device, Executor};
use loshu::{Error, ErrorKind, Monitor, Result};

use crate::adapters::{Adapter, FEATURES, adapters};
use crate::dispatches::{self, BETWEEN_LOOKS, Pace, Pipeline, Turns, stop_if_asked};
use crate::faults::{Faults, failure};
use crate::shader::{Shader, Worker};

/// The bytes of a worker's stacks that are kept in workgroup memory. A large card has some 200 KiB for each of its units,
/// which needs about twenty workers to stay busy.
const MOST_CACHED_BYTES: u32 = 10 << 10;
/// A load ends with workers idle while others finish their last few roots, so each should get many.
const ROOTS_A_WORKER: usize = 64;

/// A graphics card to count on: see [`loshu::Search::device`]. Its clones share the card.
#[derive(Clone, Debug)]
pub struct Gpu {
    pub(crate) adapter: Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    pub(crate) faults: Faults,
    pub(crate) worker: Worker,
    pub(crate) pace: Pace,
    pub(crate) turns: Arc<Turns>,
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
        let cached_bytes = limits.max_compute_workgroup_storage_size.min(MOST_CACHED_BYTES);
        let coherence = adapter.handle.features() & wgpu::Features::MEMORY_DECORATION_COHERENT;
        let wishes = wgpu::DeviceDescriptor {
            required_features: FEATURES | coherence,
            required_limits: limits,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.handle.request_device(&wishes)).map_err(failure)?;
        Ok(Self {
            faults: Faults::of(&device),
            worker: Worker {
                lanes: adapter.lanes() as usize,
                cached_words: cached_bytes as usize / size_of::<u32>(),
                has_coherence: !coherence.is_empty(),
            },
            adapter: adapter.clone(),
            device,
            queue,
            pace: Pace::USUAL,
            turns: Arc::default(),
        })
    }

    fn pipeline(&self, source: &str) -> wgpu::ComputePipeline {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let bindings = dispatches::layout(&self.device);
        let layout = wgpu::PipelineLayoutDescriptor { bind_group_layouts: &[Some(&bindings)], ..Default::default() };
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: Some(&self.device.create_pipeline_layout(&layout)),
            module: &self.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
            entry_point: None,
            // A worker fills its workgroup memory itself.
            compilation_options: wgpu::PipelineCompilationOptions {
                zero_initialize_workgroup_memory: false,
                ..Default::default()
            },
            cache: None,
        })
    }
}

impl Device for Gpu {
    fn roots_wanted(&self) -> usize {
        ROOTS_A_WORKER * self.adapter.workers() as usize
    }

    /// A driver can take seconds and cannot be stopped, so it gets a thread of its own, which a stop leaves behind.
    fn compile(&self, blueprint: &Blueprint, monitor: &dyn Monitor) -> Result<Box<dyn Executor + '_>> {
        let shader = Shader::new(blueprint, self.worker);
        let (gpu, source, (sender, receiver)) = (self.clone(), shader.source.clone(), mpsc::channel());
        std::thread::spawn(move || sender.send(gpu.faults.watching(|| Ok(gpu.pipeline(&source)))));
        loop {
            match receiver.recv_timeout(BETWEEN_LOOKS) {
                Ok(compiled) => return Ok(Box::new(Pipeline::new(self, compiled?, shader))),
                Err(mpsc::RecvTimeoutError::Timeout) => stop_if_asked(monitor)?,
                Err(mpsc::RecvTimeoutError::Disconnected) => return Err(failure("its driver gave no answer")),
            }
        }
    }
}
