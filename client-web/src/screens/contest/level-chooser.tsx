import type { ComponentChildren, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../../contests/words";
import { aboutGame } from "../../games";
import type {
  Campaigns,
  ChosenLevel,
  Draft,
  LevelInfo,
  ListedCampaign,
  ListedLevel,
} from "../../generated/server";
import { titleOf } from "../../i18n";
import { api } from "../../net/api";
import { PUZZLES_PACK } from "../../play/collection";
import { Failure } from "../../ui/failure";
import { type Loaded, useLoad } from "../../ui/load";
import { campaignTitle } from "../front/campaigns";
import { namesOf } from "../front/chapters";
import { LevelPicture } from "../level-picture";

type Level = Pick<LevelInfo, "pack" | "name" | "title" | "title_pl"> & { players?: number | null };
export type Choice = { key: string; level: Level; wanted: ChosenLevel };
type Props = { chosen: Choice[]; onToggle: (choice: Choice) => void };

/** The milliseconds after the last key before a search is sent. */
const TYPING = 300;

/** `unpublished` says how to ask for a level that is in no pack. */
export function choiceOf(level: Level, unpublished?: ChosenLevel): Choice {
  const { pack, name } = level;
  const wanted = pack === null && unpublished ? unpublished : { pack, name };
  return { key: JSON.stringify(wanted), level, wanted };
}

export const nameOfChoice = ({ level }: Choice): string => titleOf(level);

/** Contests are played alone. */
const isSolo = ({ players }: Level): boolean => (players ?? 1) === 1;

/** The levels behind a link to a level, a pack or a draft; or else those on the shelf that match. */
async function search(text: string): Promise<Choice[]> {
  const [, kind, first = "", second = ""] =
    /\/(level|pack|draft)\/([^/?#]+)(?:\/([^/?#]+))?/
      .exec(text)
      ?.map((part = "") => decodeURIComponent(part)) ?? [];
  if (kind === "draft") {
    return [choiceOf((await api<Draft>(["drafts", first])).level, { draft: first })];
  }
  const query = { pack: first };
  let levels: Level[];
  if (kind === "level") levels = [await api<ListedLevel>(["levels", second], { query })];
  else if (kind === "pack") levels = await api<ListedLevel[]>(["levels"], { query });
  else levels = (await api<{ levels: Level[] }>(["shelf"], { query: { search: text } })).levels;
  return levels.map((level) => choiceOf(level));
}

export function LevelChooser(props: Props): JSX.Element {
  const [typed, setTyped] = useState("");
  const [text, setText] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setText(typed.trim()), TYPING);
    return () => clearTimeout(timer);
  }, [typed]);
  const found = useLoad(async () => (text ? search(text) : undefined), [text]);
  return (
    <div class="stack level-chooser">
      <label class="field">
        {t("set-up.search")}
        <input
          type="search"
          value={typed}
          onInput={({ currentTarget }) => setTyped(currentTarget.value)}
        />
      </label>
      {text && <Choices {...props} of={found} />}
      <CampaignPage {...props} />
    </div>
  );
}

/** The single levels of a built-in pack make one group, which comes after the campaigns. */
function groupsOf(campaigns: ListedCampaign[]): ListedCampaign[] {
  const groups = campaigns.filter(({ levels, count }) => count > 1 || !levels[0]?.builtin);
  const singles = campaigns.filter((it) => !groups.includes(it)).flatMap(({ levels }) => levels);
  for (const pack of new Set(singles.map(({ pack }) => pack))) {
    const levels = singles.filter((level) => level.pack === pack);
    groups.push({ levels, count: levels.length });
  }
  return groups;
}

function CampaignPage({ after, ...props }: Props & { after?: string }): JSX.Element {
  const page = useLoad(() => api<Campaigns>(["campaigns"], { query: { after } }), [after]);
  const [wantsMore, setWantsMore] = useState(false);
  const next = page.value?.next;
  return (
    <>
      {page.error && <Failure of={page} />}
      {groupsOf(page.value?.campaigns ?? []).map(({ levels, count }, index) => {
        const [first] = levels;
        if (!first || !levels.some(isSolo)) return null;
        const query = { pack: first.pack };
        const all = async (): Promise<Level[]> =>
          count > levels.length ? api(["campaigns", first.name], { query }) : levels;
        return (
          <Group key={`${first.pack}/${first.name}`} {...props} load={all} open={!after && !index}>
            {aboutGame(first.game, "name")}:{" "}
            {first.pack === PUZZLES_PACK ? namesOf(levels).name : campaignTitle(first)}{" "}
            <small>{t("levels", { count })}</small>
          </Group>
        );
      })}
      {next && wantsMore && <CampaignPage {...props} after={next} />}
      {next && !wantsMore && (
        <button type="button" onClick={() => setWantsMore(true)}>
          {t("set-up.more")}
        </button>
      )}
    </>
  );
}

type GroupProps = Props & {
  load: () => Promise<Level[]>;
  open: boolean;
  children: ComponentChildren;
};

function Group({ load, open, children, ...props }: GroupProps): JSX.Element {
  const [isOpen, setOpen] = useState(open);
  const choices = useLoad(
    async () => (isOpen ? (await load()).map((level) => choiceOf(level)) : undefined),
    [isOpen],
  );
  return (
    <details open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{children}</summary>
      <Choices {...props} of={choices} />
    </details>
  );
}

function Choices({
  of,
  chosen,
  onToggle,
}: Props & { of: Loaded<Choice[] | undefined> }): JSX.Element {
  if (of.error) return <Failure of={of} />;
  const choices = of.value?.filter(({ level }) => isSolo(level));
  if (choices?.length === 0) return <p role="status">{t("set-up.nothing-found")}</p>;
  return (
    <ul class="contest-levels">
      {choices?.map((choice) => (
        <li key={choice.key}>
          <label class="card flush">
            {choice.level.pack && <LevelPicture level={choice.level} />}
            <span class="check">
              <input
                type="checkbox"
                checked={chosen.some(({ key }) => key === choice.key)}
                onChange={() => onToggle(choice)}
              />
              {nameOfChoice(choice)}
            </span>
          </label>
        </li>
      ))}
    </ul>
  );
}
