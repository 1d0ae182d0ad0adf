import type { AgentInfo, AgentSkill } from '../../../shared/agents';

export interface Match {
  agent: AgentInfo;
  skill?: AgentSkill;
}

const READ_CHARACTERS = 500;
const STEM = 6;
const LEAST_SCORE = 2;
const FILLERS = stemsOf(
  'about agent also does from have into make please some that them then this what when with your',
);

/** For each agent that fits the prompt, its best skill or itself. A word of a name counts double. Best first. */
export function matchAgents(agents: AgentInfo[], prompt: string): Match[] {
  const words = [...stemsOf(prompt.slice(0, READ_CHARACTERS))].filter((word) => !FILLERS.has(word));
  function scoreOf(names: string, description: string): number {
    const [named, described] = [stemsOf(names), stemsOf(description)];
    return words.reduce((sum, word) => sum + (named.has(word) ? 2 : Number(described.has(word))), 0);
  }
  const best = agents.map((agent) => {
    const skills = agent.skills.map((skill) => {
      const score = scoreOf([skill.name, ...skill.tags].join(' '), [skill.description, ...skill.examples].join(' '));
      return { agent, skill, score };
    });
    return [{ agent, score: scoreOf(agent.label, agent.description) }, ...skills].toSorted(byScore)[0]!;
  });
  return best.filter(({ score }) => score >= LEAST_SCORE).toSorted(byScore);
}

function byScore(a: { score: number }, b: { score: number }): number {
  return b.score - a.score;
}

function stemsOf(text: string): Set<string> {
  return new Set(
    text
      .toLowerCase()
      .match(/\p{L}{4,}/gu)
      ?.map((word) => word.replace(/s$/, '').slice(0, STEM)),
  );
}
