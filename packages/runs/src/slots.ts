import { availableParallelism } from 'node:os';
import { driverFault, hasCudaBuild, listGpus, NO_CUDA_BUILD } from '@birte/tensorflow/setup';
import { UserError } from '@birte/platform';

/** Room for one run on a device. */
export interface Slot {
  /** As shown: `cpu` or `gpu 0`. */
  device: string;
  /** For CUDA_VISIBLE_DEVICES. A UUID, since CUDA and nvidia-smi may number the cards differently. */
  gpu: string | null;
  threads: number;
}

export type Gpu = Pick<Slot, 'device'> & { gpu: string };

function gpusNamed(name: string, gpus: ReturnType<typeof listGpus>): Gpu[] {
  // A MIG instance is not among nvidia-smi's GPUs.
  if (name.startsWith('MIG-') && gpus.length > 0) return [{ device: name, gpu: name }];
  return gpus
    .filter(({ index, uuid }) => name === String(index) || (name.startsWith('GPU-') && uuid.startsWith(name)))
    .map(({ index, uuid }) => ({ device: `gpu ${index}`, gpu: uuid }));
}

/** As CUDA does, this reads CUDA_VISIBLE_DEVICES up to the first entry that names no device. */
function visibleGpus(gpus: ReturnType<typeof listGpus>): Gpu[] {
  const names = process.env.CUDA_VISIBLE_DEVICES?.split(',') ?? gpus.map(({ index }) => String(index));
  const matches = names.map((name) => gpusNamed(name.trim(), gpus));
  const end = matches.findIndex((found) => found.length !== 1);
  return matches.slice(0, end < 0 ? undefined : end).flat();
}

/** Reads `--gpus`: `all`, `cpu` or a list. With none given, it is whatever GPUs there are. */
export function pickGpus(given?: string): Gpu[] {
  const keyword = given?.trim().toLowerCase();
  if (keyword === 'cpu') return [];
  const gpus = listGpus();
  const visible = visibleGpus(gpus);
  const fault = visible.length > 0 && driverFault();
  if (fault) throw new UserError(fault);
  if (given === undefined) return visible;
  if (!hasCudaBuild()) throw new UserError(NO_CUDA_BUILD);
  if (visible.length === 0) {
    const cause = gpus.length > 0 ? 'CUDA_VISIBLE_DEVICES hides every GPU' : 'nvidia-smi shows no GPU';
    throw new UserError(`--gpus=${given}, but ${cause}. To train on the processor, use --gpus=cpu.`);
  }
  if (keyword === 'all') return visible;
  const named = given.split(',').map((name) => {
    const [wanted] = gpusNamed(name.trim(), gpus);
    const found = visible.find(({ gpu }) => gpu === wanted?.gpu);
    if (found) return found;
    const choices = visible.map(({ device }) => device.replace('gpu ', ''));
    throw new UserError(`There is no visible GPU "${name}". Choose from: ${choices.join(', ')}, all, cpu.`);
  });
  return [...new Set(named)];
}

/** `perDevice` slots on each GPU, or on the CPU if there is none. The slots split the cores. */
export function makeSlots(gpus: Gpu[], perDevice: number): Slot[] {
  const devices = gpus.length > 0 ? gpus : [{ device: 'cpu', gpu: null }];
  const threads = Math.max(1, Math.floor(availableParallelism() / (devices.length * perDevice)));
  return Array.from({ length: perDevice }, () => devices.map((device) => ({ ...device, threads }))).flat();
}

/** A free slot on the device with the fewest runs, so that no card idles while another has two. */
export function freeSlot(slots: Slot[], busy: Slot[]): Slot | undefined {
  const load = (slot: Slot): number => busy.filter(({ device }) => device === slot.device).length;
  return slots.filter((slot) => !busy.includes(slot)).sort((a, b) => load(a) - load(b))[0];
}
