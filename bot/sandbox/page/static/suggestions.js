// Things to try. Each is sent as an ordinary message, so the bot alone decides what it means.

export const firstMessages = [
  "@Copydesk How do small harbours schedule pilots?",
  "/fanout Running a small harbour:\nTides and draught\nCharges and the tariff\nTraining and licences\nFog and wind",
  "@Copydesk 小さな港は水先人の予定をどう組むのか",
  "@Copydesk Copy-edit this:\n\nLast year we spent alot of time waiting for the the pilot launch. It took 22 minutes to reach the buoy.",
  "@Copydesk Remember: say port, not harbour",
  "@Copydesk What can you do?",
];

const REPLIES = {
  en: {
    research: ["Add rosters and rest", "How are pilots booked?", "Looks good"],
    draft: ["Make the ending shorter", "How are pilots booked?", "Send it as Word"],
    revised: ["Compare v1 and v2", "Go back to v1", "Send it as Word"],
    filed: ["A Japanese version and a social post", "Send it as Word", "Send it as HTML", "Send the record", "Watch this"],
    companion: ["Approve the translation", "Make the article's ending shorter", "Update them"],
  },
  ja: {
    research: ["当番の話を追加して", "予約はどう受け付けますか", "進めてください"],
    draft: ["結びを短くして", "予約はどう受け付けますか", "Word で送って"],
    revised: ["v1 と v2 を比較して", "v1 に戻して", "Word で送って"],
    filed: ["英語版と SNS 投稿を作って", "Word で送って", "HTML で送って", "記録を送って"],
    companion: ["翻訳を承認します", "記事の結びを短くして", "更新して"],
  },
};

export function nextReplies(thread) {
  const replies = REPLIES[/[ぁ-ヿ]/.test(thread[0].text) ? "ja" : "en"];
  const buttons = thread.flatMap((message) => message.blocks).flatMap((block) => block.elements ?? []);
  const gate = buttons.findLast((button) => button.action_id === "approve")?.value;
  if (!gate) return thread.at(-1).bot && thread.at(-1).files.length ? replies.filed : [];
  if (gate.includes("/research-")) return replies.research;
  if (!gate.startsWith("main/")) return replies.companion;
  return gate.includes("/v1-") ? replies.draft : replies.revised;
}
