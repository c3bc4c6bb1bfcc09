import { WORD_FIELD_NAMES, WORD_MODE_NAMES, type Name } from '@bidmine/core/names';
import { partsOfGroup } from '@bidmine/core/search';
import { useTexts } from './layout.tsx';

/** The names under which a row sends its field, its mode and its words. */
export const GROUP_INPUTS = ['groupField', 'groupMode', 'groupWords'];

function GroupRow({ group }: { group: string }) {
  const { language, search } = useTexts();
  const { field, mode, typed } = partsOfGroup(group);
  const [fieldInput, modeInput, wordsInput] = GROUP_INPUTS;
  const options = (names: Record<string, Name>, chosen: string) =>
    Object.entries(names).map(([code, name]) => (
      <option value={code} selected={code === chosen}>
        {name[language]}
      </option>
    ));
  return (
    <div class="group">
      <select name={fieldInput} aria-label={search.groupParts.field}>
        {options(WORD_FIELD_NAMES, field)}
      </select>
      <select name={modeInput} aria-label={search.groupParts.mode}>
        {options(WORD_MODE_NAMES, mode)}
      </select>
      <input
        name={wordsInput}
        value={typed}
        aria-label={search.groupParts.words}
        placeholder={search.groupParts.example}
      />
    </div>
  );
}

/** A row for each group of words, and an empty one for the next. */
export function GroupRows({ groups }: { groups: string[] }) {
  const { filter } = useTexts();
  return (
    <fieldset class="groups">
      <legend>{filter.group}</legend>
      {[...groups, 'title:any:'].map((group) => (
        <GroupRow group={group} />
      ))}
    </fieldset>
  );
}
