// The parts of the API's answers that the page draws. Times are RFC 3339.

type Status = 'in_progress' | 'open' | 'blocked' | 'done'
type Priority = 'high' | 'medium' | 'low'
type TaskOrigin = 'person' | 'tool' | 'transcript' | 'inferred'
type StepState = 'pending' | 'in_progress' | 'completed'

interface Task {
  id: number
  title: string
  status: Status
  priority: Priority
  notes: string
  tags: string[]
  parentId?: number
  project: string
  board: string
  owner: string
  origin: TaskOrigin
  blockedBy: number[]
  blocks: number[]
  createdAt: string
  updatedAt: string
  subtasks: number
  subtasksDone: number
}

interface TaskDetail extends Task {
  children: Task[]
  related: Task[]
  comments: { at: string; author: string; origin: TaskOrigin; text: string }[]
  links: { session: string; project: string; role: string; at: string }[]
  plans: number[]
}

interface TaskPage {
  tasks: Task[]
  total: number
  atLeast?: boolean
}

interface Facets {
  projects: { root: string; name: string }[]
  boards: { name: string }[]
  tags: { name: string }[]
}

interface ActivityEntry {
  at: string
  taskId?: number
  title: string
  project: string
  action: string
  detail?: string
  origin: TaskOrigin
  actor?: string
}

interface Span {
  text: string
  tone?: string
  bold?: boolean
}

interface Line {
  spoken: string
  head: Span[]
  tail: Span[]
  bar: string[]
  filled: number
}

interface LivePlan {
  line: Line
  outlook: Span[][]
  steps: { title: string; depth: number; state: StepState; owner: string; time: string }[]
  earlier: number
  later: number
}

interface Session {
  id: string
  title: string
  project: string
  projectName: string
  state: 'waiting' | 'working' | 'idle' | 'ended'
  label: string
  activeAt: string
  line: Line
  plans: LivePlan[]
  lanes: Span[][]
}

interface IndexState {
  done: number
  total: number
  problem: string
}

interface Guess {
  when: string
  said: string
  outcome: string
  missed: boolean
  lowMs: number
  bestMs: number
  highMs: number
}

interface Timeline {
  id: number
  taskId?: number
  title: string
  project: string
  summary: string
  startedAt: string
  finishedAt?: string
  elapsedMs: number
  axisMs: number
  ticks: { atMs: number; label: string }[]
  steps: { title: string; depth: number; state: StepState }[]
  bars: { fromMs: number; toMs: number; time: string }[]
  guesses: Guess[]
}

interface Pace {
  project: string
  sessions: number
  plans: number
  finished: number
  forecasts: number
  within2x: number
  inRange: number
  stepText: string
  spreadText: string
  planText: string
  verdict: string
}

type SettingValue = string | number | boolean | string[]

interface Setting {
  key: string
  label: string
  help: string
  cost?: string
}

interface Settings {
  groups: { title: string; settings: Setting[] }[]
  values: Record<string, SettingValue>
  defaults: Record<string, SettingValue>
  overridden: Record<string, string>
  file: string
}
