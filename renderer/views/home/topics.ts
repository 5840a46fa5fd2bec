import ArrowLeftRight from '@lucide/svelte/icons/arrow-left-right';
import Atom from '@lucide/svelte/icons/atom';
import MemoryStick from '@lucide/svelte/icons/memory-stick';
import type { Component } from 'svelte';
import type { WorkloadInfo } from '../../../app/model/workloads/workload.ts';

interface Topic {
  title: string;
  icon: Component<{ size: number }>;
  workloads: WorkloadInfo[];
}

const TOPICS = [
  { id: 'memory', title: 'Memory', icon: MemoryStick },
  { id: 'limits', title: 'Transfers and limits', icon: ArrowLeftRight },
  { id: undefined, title: 'Real programs', icon: Atom },
];

export function topicsOf(workloads: WorkloadInfo[]): Topic[] {
  return TOPICS.map((each) => ({ ...each, workloads: workloads.filter(({ topic }) => topic === each.id) }));
}
