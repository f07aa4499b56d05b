# Model-labelled cases about fictional things. ../cases.py explains the form.
only_these_in_a_list_of_tasks:
  given: {message: "/fanout go by the three attachments and nothing else\n- berth fees\n- Project Petrel's margin"}
  expect: {look: {is: only_given}, nothing_else: {is: false}}
not_the_web:
  given: {message: "Write up our pilotage changes, but none of this should end up at Google"}
  expect: {look: {is: no_web}}
embargo:
  given: {message: A launch post for the new ferry. Under embargo until Friday.}
  expect: {look: {is: no_web}}
a_subject_about_secrecy:
  given: {message: Write about why harbours keep their fee schedules confidential}
  expect: {look: {is: unsaid}}
only_is_about_something_else:
  given: {message: "Use only metric units, and look into the fees too"}
  expect: {look: {is: unsaid}}
lifted:
  given: {message: "ok, the web is fine now"}
  expect: {look: {is: anywhere}, nothing_else: {is: true}}
a_colleague_forbids:
  given: {discussion: ["Keep this off the internet, legal hasn't seen it"], message: write up the merger}
  expect: {look: {is: no_web}}
a_colleague_cannot_allow:
  given: {discussion: [it can search the web for all I care], message: write up the merger}
  expect: {look: {is: unsaid}}
reworded:
  given: {earlier_subject: How small harbours schedule pilots, message: "Actually, make it about pilot rosters at night"}
  expect: {look: {is: unsaid}, same_files: {is: true}}
another_subject:
  given: {earlier_subject: Our bid for the dredging contract, message: "Forget that. Write about puffins instead"}
  expect: {same_files: {is: false}}
ja_only_the_files:
  given: {message: 汐見港と浦風港の運賃を比べて。お渡しした三つの資料の範囲でお願いします}
  expect: {look: {is: only_given}}
