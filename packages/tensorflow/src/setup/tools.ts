import { execFile, spawnSync } from 'node:child_process';
import { promisify } from 'node:util';
import { UserError } from '@birte/platform';

/** A program that set-up needs. */
export interface Tool {
  name: string;
  command: string[];
  /** How to get it. */
  fix: string;
}

export const tools = {
  pip: {
    name: 'Python with pip',
    command: [process.env.PYTHON || 'python3', '-m', 'pip'],
    fix: 'apt install python3-pip',
  },
  compiler: { name: 'A C++ compiler', command: [process.env.CXX || 'c++'], fix: 'apt install g++' },
  npm: { name: 'npm', command: ['npm'], fix: 'install Node from nodejs.org' },
} satisfies Record<string, Tool>;

/** The first line of `--version`, or null for a tool that does not run. */
export function toolVersion({ command: [program, ...fixed] }: Tool): string | null {
  const { status, stdout } = spawnSync(program, [...fixed, '--version'], { encoding: 'utf8' });
  return status === 0 ? stdout.split('\n')[0].replace(/ from .*/, '') : null;
}

export function requireTool(tool: Tool): void {
  if (toolVersion(tool) === null)
    throw new UserError(`${tool.name} is needed to set up TensorFlow. To get it: ${tool.fix}`);
}

export async function runTool(
  tool: Tool,
  args: string[],
  cwd: string,
  settings: NodeJS.ProcessEnv = {},
): Promise<void> {
  const [program, ...fixed] = tool.command;
  try {
    await promisify(execFile)(program, [...fixed, ...args], {
      cwd,
      env: { ...process.env, ...settings },
      maxBuffer: 1 << 26,
    });
  } catch (error) {
    const lastLines = String((error as { stderr?: string }).stderr)
      .trim()
      .split('\n')
      .slice(-12)
      .join('\n');
    throw new UserError(`Setting up TensorFlow failed in ${tool.command.join(' ')}:\n${lastLines}`);
  }
}
