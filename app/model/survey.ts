/** Named like a workload, it stands for the quick form of them all. */
export const SURVEY = {
  id: 'survey',
  title: 'Device survey',
  description: 'A short form of every built-in workload in one run, with a report card for each device.',
};
