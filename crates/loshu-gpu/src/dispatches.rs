//! Counts one load in many short dispatches.
//!
//! Drivers reset a dispatch that runs for seconds, and some end a long loop without a word. So a dispatch lets each
//! worker take only so many steps, after which it stores its stacks and leaves a mark. A missing mark is an error.

use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};

use loshu::front::device::{Blueprint, Executor, Load};
use loshu::{Error, ErrorKind, Monitor, Result};
use wgpu::{Buffer, BufferBindingType, BufferUsages, CommandEncoder};

use crate::faults::failure;
use crate::gpu::Gpu;
use crate::pipelines;
use crate::shader::{Mark, REPORT_WORDS, Shader};

/// So many loads are on the card at once, so that it counts one while the report of the other is read.
const TURNS: usize = 2;
/// The rounds double while a dispatch takes less than this, with its wait for the other load's, and are halved once it
/// takes four times as long.
const SHORT_DISPATCH: Duration = Duration::from_millis(24);
/// How often a thread that waits for the device looks whether to stop.
pub const BETWEEN_LOOKS: Duration = Duration::from_millis(20);
const READ: BufferBindingType = BufferBindingType::Storage { read_only: true };
const WRITTEN: BufferBindingType = BufferBindingType::Storage { read_only: false };
/// How the shader uses each buffer, in the order of their bindings in `worker.wgsl`.
const BINDINGS: [BufferBindingType; 8] =
    [BufferBindingType::Uniform, READ, READ, READ, READ, WRITTEN, WRITTEN, WRITTEN];

/// The rounds of a worker in one dispatch.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub least: u32,
    pub most: u32,
}

impl Pace {
    /// Mesa's software driver ends all loops after 65,535 turns in all, and storing the stacks takes some too.
    pub const USUAL: Self = Self { least: 2, most: 256 };

    fn after(self, rounds: u32, taken: Duration) -> u32 {
        if taken < SHORT_DISPATCH {
            rounds.saturating_mul(2).min(self.most)
        } else if taken > 4 * SHORT_DISPATCH {
            (rounds / 2).max(self.least)
        } else {
            rounds
        }
    }
}

/// Each turn keeps the homes of its workers from load to load, since they are large.
#[derive(Debug, Default)]
pub struct Turns {
    homes: [Mutex<Option<Buffer>>; TURNS],
    given: AtomicUsize,
}

impl Turns {
    fn wait_for_one(&self) -> MutexGuard<'_, Option<Buffer>> {
        let turn = self.given.fetch_add(1, Ordering::Relaxed) % TURNS;
        self.homes[turn].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// One plan on the card: the compiled shader of its shape, and its own numbers.
pub struct Dispatcher<'a> {
    gpu: &'a Gpu,
    pub compiled: wgpu::ComputePipeline,
    shader: Shader,
    /// The next load begins with the rounds that last suited a card on which every worker had work.
    rounds: AtomicU32,
}

pub fn layout(device: &wgpu::Device) -> wgpu::BindGroupLayout {
    let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry {
        binding,
        visibility: wgpu::ShaderStages::COMPUTE,
        ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None },
        count: None,
    };
    let entries: Vec<_> = (0..).zip(BINDINGS).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

impl Executor for Dispatcher<'_> {
    fn count(&self, load: &Load, monitor: &dyn Monitor) -> Result<Vec<u32>> {
        if self.gpu.adapter.is_software() {
            let name = self.gpu.adapter.name();
            monitor.notice(&format!("`{name}` only imitates a GPU, and is far slower than a count on the CPU"));
        }
        self.gpu.faults.watching(|| self.counted(load, monitor))
    }
}

impl<'a> Dispatcher<'a> {
    pub fn new(gpu: &'a Gpu, blueprint: &Blueprint, monitor: &dyn Monitor) -> Result<Self> {
        let shader = Shader::new(blueprint, gpu.worker);
        let compiled = pipelines::compiled(gpu, &shader.source, monitor)?;
        Ok(Self { gpu, compiled, shader, rounds: AtomicU32::new(gpu.pace.least) })
    }

    fn counted(&self, load: &Load, monitor: &dyn Monitor) -> Result<Vec<u32>> {
        let (gpu, handfuls) = (self.gpu, load.roots() as u32 * self.shader.handfuls_a_root);
        let largest = gpu.device.limits().max_storage_buffer_binding_size as usize / size_of::<u32>();
        let workers = gpu.workers.min(handfuls).min((largest / self.shader.home_words) as u32);
        let constants = self.holding(&self.shader.constants, BufferUsages::UNIFORM);
        let [orders, roots, allowed, tables] = [&[0; 3][..], &load.nodes, &load.allowed, &self.shader.tables]
            .map(|words| self.holding(words, BufferUsages::STORAGE));
        let (counts, report) = (self.zeros(load.roots()), self.zeros(REPORT_WORDS + workers as usize));

        let mut turn = gpu.turns.wait_for_one();
        let home_words = self.shader.home_words * workers as usize;
        turn.take_if(|homes| homes.size() < bytes(home_words));
        let homes = turn.get_or_insert_with(|| self.zeros(home_words.next_power_of_two().min(largest)));
        let group = self.bound([&constants, &orders, &roots, &allowed, &tables, homes, &counts, &report]);
        let mut rounds = self.rounds.load(Ordering::Relaxed);
        for serial in 1.. {
            stop_if_asked(monitor)?;
            let start = Instant::now();
            gpu.queue.write_buffer(&orders, 0, bytemuck::cast_slice(&[handfuls, rounds, serial]));
            let report = self.read(self.dispatch(&group, workers), &report, monitor)?;
            rounds = gpu.pace.after(rounds, start.elapsed());
            match progress(&report, handfuls, serial)? {
                Progress::RootsLeft => self.rounds.store(rounds, Ordering::Relaxed),
                Progress::NodesLeft => {}
                Progress::Finished => break,
            }
        }
        drop(turn);
        self.read(gpu.device.create_command_encoder(&Default::default()), &counts, monitor)
    }

    fn zeros(&self, words: usize) -> Buffer {
        self.buffer(words, BufferUsages::STORAGE)
    }

    fn buffer(&self, words: usize, usage: BufferUsages) -> Buffer {
        self.gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            // An empty buffer cannot be bound.
            size: bytes(words.max(1)),
            usage: usage | BufferUsages::COPY_SRC | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    fn holding(&self, words: &[u32], usage: BufferUsages) -> Buffer {
        let buffer = self.buffer(words.len(), usage);
        self.gpu.queue.write_buffer(&buffer, 0, bytemuck::cast_slice(words));
        buffer
    }

    fn bound(&self, buffers: [&Buffer; BINDINGS.len()]) -> wgpu::BindGroup {
        let entries: Vec<_> = (0..)
            .zip(buffers)
            .map(|(binding, buffer)| wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() })
            .collect();
        let layout = &self.compiled.get_bind_group_layout(0);
        self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
    }

    fn dispatch(&self, group: &wgpu::BindGroup, workers: u32) -> CommandEncoder {
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&self.compiled);
        pass.set_bind_group(0, group, &[]);
        pass.dispatch_workgroups(workers, 1, 1);
        drop(pass);
        encoder
    }

    /// The words of `buffer`, once the card has done what `encoder` holds.
    fn read(&self, mut encoder: CommandEncoder, buffer: &Buffer, monitor: &dyn Monitor) -> Result<Vec<u32>> {
        let (Gpu { device, queue, .. }, (sender, receiver)) = (self.gpu, mpsc::channel());
        let copy = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: buffer.size(),
            usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        encoder.copy_buffer_to_buffer(buffer, 0, &copy, 0, None);
        encoder.map_buffer_on_submit(&copy, wgpu::MapMode::Read, .., move |outcome| _ = sender.send(outcome));
        let submission = queue.submit([encoder.finish()]);
        loop {
            let wait = wgpu::PollType::Wait { submission_index: submission.clone(), timeout: Some(BETWEEN_LOOKS) };
            match device.poll(wait) {
                Ok(_) | Err(wgpu::PollError::Timeout) => {}
                Err(error) => return Err(failure(error)),
            }
            match receiver.try_recv() {
                Ok(Ok(())) => return Ok(bytemuck::cast_slice(&copy.get_mapped_range(..).map_err(failure)?).to_vec()),
                Ok(Err(error)) => return Err(failure(error)),
                Err(mpsc::TryRecvError::Disconnected) => return Err(failure("it dropped a result")),
                Err(mpsc::TryRecvError::Empty) => stop_if_asked(monitor).inspect_err(|_| self.leave_running())?,
            }
        }
    }

    /// Whoever drops the last handle of a device waits for its dispatch, which may include compiling the shader. This
    /// makes that a thread for which nobody waits.
    fn leave_running(&self) {
        let gpu = self.gpu.clone();
        std::thread::spawn(move || {
            gpu.faults.watching(|| gpu.device.poll(wgpu::PollType::wait_indefinitely()).map_err(failure))
        });
    }
}

fn bytes(words: usize) -> u64 {
    (words * size_of::<u32>()) as u64
}

pub fn stop_if_asked(monitor: &dyn Monitor) -> Result<()> {
    if monitor.should_stop() { Err(Error::new("stopped on the GPU").of_kind(ErrorKind::Stopped)) } else { Ok(()) }
}

enum Progress {
    RootsLeft,
    NodesLeft,
    Finished,
}

/// How far a load is, by the report of the dispatch with the number `serial`.
fn progress(report: &[u32], handfuls: u32, serial: u32) -> Result<Progress> {
    let ([taken, _ended, has_overflowed], marks) =
        report.split_first_chunk::<REPORT_WORDS>().expect("a report has its head");
    if *has_overflowed != 0 {
        let error = Error::new("one subtree of the search has 2^32 solutions or more, too many for a count on a GPU");
        return Err(error.of_kind(ErrorKind::Device).with_advice("count with <device=cpu>"));
    }
    let with = |mark: Mark| marks.iter().filter(|&&own| own == mark.in_dispatch(serial)).count();
    let (busy, idle) = (with(Mark::Busy), with(Mark::Idle));
    if busy + idle < marks.len() {
        let (missing, causes) = (marks.len() - busy - idle, "its driver cut them short or split their subgroups");
        return Err(failure(format!("{missing} of {} workers did not finish; {causes}", marks.len())));
    }
    Ok(match busy {
        _ if *taken < handfuls => Progress::RootsLeft,
        0 => Progress::Finished,
        _ => Progress::NodesLeft,
    })
}
