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
  { title: 'Memory', icon: MemoryStick, ids: ['stream', 'access', 'address-spaces'] },
  { title: 'Transfers and limits', icon: ArrowLeftRight, ids: ['offload', 'pipeline', 'peak'] },
  { title: 'Real programs', icon: Atom, ids: [] },
];

/** The last topic takes every workload that no other names. */
export function topicsOf(workloads: WorkloadInfo[]): Topic[] {
  const topicOf = ({ id }: WorkloadInfo): unknown => TOPICS.find(({ ids }) => ids.includes(id)) ?? TOPICS.at(-1);
  return TOPICS.map((topic) => ({ ...topic, workloads: workloads.filter((workload) => topicOf(workload) === topic) }));
}
