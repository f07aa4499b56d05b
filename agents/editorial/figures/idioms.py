"""Set phrases whose numbers count nothing."""

import re

IDIOM = re.compile(
    r"""
    (?i:\b(?:
        high-five | 24/7(?:/365)? | 50[/-]50 | 80/20(?=\ (?:rule|principle)) | catch-22
      | 20/20(?=\ (?:hindsight|vision)) | (?<=hindsight\ is\ )20/20
      | (?:9|nine)(?:[ -]to[ -]|[-–])(?:5|five)(?=\ (?:job|grind|work))
      # An ordinal that ranks nothing
      | (?:first|second|third|fourth|final)[ -]years
      | (?:eleventh|11th)[ -]hour | fourth\ (?:wall|estate) | fifth\ (?:wheel|column)
      | sixth\ sense | seventh\ heaven | third\ (?:wheel|rail|time(?:['’]s|\ is|\ lucky))
      # A number that stands for "few" or "many"
      | (?:my|your|our|his|her|their)\ (?:two|2)\ cents | (?:in|of)\ two\ minds | two\ birds\ with
      | two\ sides\ (?:of\ the\ same|to\ every) | two\ and\ two\ together | takes\ two\ to
      | two\ heads\ are | a\ thousand\ (?:thanks|apologies)
      | two-(?:way|factor|edged|faced) | (?:two|three)-dimensional | two\ steps\ (?:back|forward)
      | cloud\ nine | whole\ nine\ yards | ten-foot\ pole | half\ the\ (?:battle|fun|story)
      | thanks\ a\ million | (?:not|never)\ in\ a\ million\ years
      | (?:million|billion)[ -]dollar\ question | dime\ a\ dozen | a\ million\ miles\ (?:away|from)
      | worth\ a\ thousand\ words | a\ thousand\ (?:paper\ ?)?cuts
      | a\ (?:million|thousand)\ and\ one
      | (?:said|say|told|tell)\ (?:it|this|you)\ a\ (?:hundred|thousand|million)\ times
      | (?:d(?:o|oes|id|one))\ a\ 180(?![ -]\w) | 360-degree\ (?:view|feedback)
    )\b)
    | (?<![\d一二三四五])(?:[1一](?:つ|人ひとり|人[1一]人
        |[日年]中|\ ?[日年]を通|分[1一]秒|日[か、]?[2二]日|人[か、]?[2二]人)|十分)
    | 十二分に | (?<![1-4])四半期 | 四六時中 | 十人十色 | 二人三脚 | 三日坊主 | 三日月 | 三日天下
    | 二度(?:と|手間|寝|見|ある) | 三度(?:目の正直|の飯|ある) | 仏の顔も三度 | 石の上にも三年
    | 二の次 | 二つ返事 | 瓜二つ | 二日酔 | 二番煎じ | 二枚舌 | 三人寄れば | 三本の矢 | 三三五五
    | 五分五分 | 七五三 | 腹八分 | 九分九厘 | 十中八九 | 十八番 | 十年一[日昔] | 一日千秋 | 一二を争
    | 五十歩百歩 | 百人一首 | 百人力 | 百年の恋 | 八百万の | 嘘八百 | 六本木 | 四日市
    """,
    re.VERBOSE,
)
# Phrases that are now and then meant. They are figures in a sentence that cites a source.
LOOSE_PHRASE = re.compile(
    r"""
    (?i:\b(?:
        (?<!from\ )(?:9|nine)[ -]to[ -](?:5|five)(?![.,:]\d|\ ?(?:[ap]\.?m\b|%))
      | one\ in\ a\ million(?=[,.!;]|$)
      | (?:giv(?:e|es|ing)|gave)(?:\ it)?\ 110(?=%(?!\ (?:of|more)))
      | 100(?=%\ (?:sure|certain|agree)) | (?<=agree\ )100(?=%)
      | a\ (?:dozen|hundred|thousand|[mb]illion)\ (?:
            times(?!\ (?:an?|per|as|more|less|the|[a-z]+er(?<!over))\b)
          | (?:other\ |different\ )?(?:things|reasons|ways|questions) )
    )\b)
    | (?:\ba|[a-z](?:ing|ics|ion|ity|ment|ship))\ 101\b
        (?![%.,]\d|%|\ (?!(?:and|for|on|in|guide|course|class)\b)[a-z])
    | (?<=[a-z]\ )101(?=:) | (?<=[A-Z]{2}\ )101(?=[.,:!?](?!\d)|$) | 180度(?=[変違異転])
    """,
    re.VERBOSE,
)
