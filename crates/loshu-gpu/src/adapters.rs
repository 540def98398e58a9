//! The machine's graphics adapters, and what each is good for.

use wgpu::{Backend, DeviceType, Features};

/// Workers vote within a subgroup, and sets and formulas take 64 bits.
pub(crate) const FEATURES: Features = Features::SUBGROUP.union(Features::SHADER_INT64);
/// A vote is read from one word.
const MOST_LANES: u32 = u32::BITS;

/// One way to reach a graphics card, or a driver that imitates one.
#[derive(Clone, Debug)]
pub struct Adapter {
    pub(crate) handle: wgpu::Adapter,
    info: wgpu::AdapterInfo,
}

/// Every adapter, with the best for counting first.
pub fn adapters() -> Vec<Adapter> {
    let descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    // In a debug build the default flags would ask the driver for validation layers, which make it far slower.
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { flags: wgpu::InstanceFlags::empty(), ..descriptor });
    let handles = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::PRIMARY));
    let mut adapters: Vec<_> = handles.into_iter().map(|handle| Adapter { info: handle.get_info(), handle }).collect();
    adapters.sort_by_key(|adapter| (adapter.lack().is_some(), std::cmp::Reverse(adapter.workers())));
    adapters
}

impl Adapter {
    /// What its driver calls it.
    pub fn name(&self) -> &str {
        &self.info.name
    }

    /// `discrete`, `integrated`, `virtual`, `software` or `other`.
    pub fn kind(&self) -> &'static str {
        match self.info.device_type {
            DeviceType::DiscreteGpu => "discrete",
            DeviceType::IntegratedGpu => "integrated",
            DeviceType::VirtualGpu => "virtual",
            DeviceType::Cpu => "software",
            DeviceType::Other => "other",
        }
    }

    /// `vulkan`, `metal` or `dx12`.
    pub fn backend(&self) -> &'static str {
        self.info.backend.to_str()
    }

    /// What it would need in order to count, unless it can.
    pub fn lack(&self) -> Option<&'static str> {
        let features = self.handle.features();
        if !features.contains(Features::SUBGROUP) {
            Some("subgroup operations")
        } else if !features.contains(Features::SHADER_INT64) {
            Some("64-bit integers")
        } else {
            None
        }
    }

    pub(crate) fn is_software(&self) -> bool {
        self.info.device_type == DeviceType::Cpu
    }

    /// How many workers to start. No backend tells how many can run at once, so this is about as many as a large
    /// adapter of the kind holds. Too many cost only memory, since the rest wait for their turn.
    pub(crate) fn workers(&self) -> u32 {
        match self.info.device_type {
            DeviceType::DiscreteGpu => 4_096,
            DeviceType::IntegratedGpu | DeviceType::VirtualGpu | DeviceType::Other => 1_024,
            DeviceType::Cpu => 16,
        }
    }

    /// The lanes of a worker, which must all be in one subgroup. Metal reports a least size that no card of Apple's has.
    pub(crate) fn lanes(&self) -> u32 {
        match self.info.backend {
            Backend::Metal => MOST_LANES,
            _ => self.info.subgroup_min_size.clamp(1, MOST_LANES),
        }
    }
}
