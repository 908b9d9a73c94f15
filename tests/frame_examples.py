"""Each example: its frame tokens, its parse in UD v2, and its parse in spaCy's labels."""

# The table in docs/method.md, in its order.
DOCUMENTED = [
    (
        "handle subj*pn*sammut obj*plaudit pp*during*ceremony",
        "Sammut/NNP/2/nsubj handled:handle/VBD/0/root the/DT/4/det plaudits:plaudit/NNS/2/obj"
        " during/IN/8/case the/DT/8/det awards:award/NNS/8/compound ceremony/NN/2/obl",
        "Sammut/NNP/2/nsubj handled:handle/VBD/0/ROOT the/DT/4/det plaudits:plaudit/NNS/2/dobj"
        " during/IN/2/prep the/DT/8/det awards:award/NNS/8/compound ceremony/NN/5/pobj",
    ),
    (
        "break subj*boy obj*window +passive",
        "The/DT/2/det window/NN/4/nsubj:pass was:be/VBD/4/aux:pass broken:break/VBN/0/root"
        " by/IN/7/case the/DT/7/det boy/NN/4/obl:agent",
        "The/DT/2/det window/NN/4/nsubjpass was:be/VBD/4/auxpass broken:break/VBN/0/ROOT"
        " by/IN/4/agent the/DT/7/det boy/NN/5/pobj",
    ),
    (
        "break subj obj*vase +passive",
        "The/DT/2/det vase/NN/4/nsubj:pass was:be/VBD/4/aux:pass broken:break/VBN/0/root",
        "The/DT/2/det vase/NN/4/nsubjpass was:be/VBD/4/auxpass broken:break/VBN/0/ROOT",
    ),
    (
        "give subj obj*pn*mary obj*book +passive",
        "Mary/NNP/3/nsubj:pass was:be/VBD/3/aux:pass given:give/VBN/0/root a/DT/5/det"
        " book/NN/3/obj",
        "Mary/NNP/3/nsubjpass was:be/VBD/3/auxpass given:give/VBN/0/ROOT a/DT/5/det book/NN/3/dobj",
    ),
    (
        "break subj*boy obj*window +passive | rattle subj*window",
        "The/DT/2/det window/NN/7/nsubj broken:break/VBN/2/acl by/IN/6/case the/DT/6/det"
        " boy/NN/3/obl rattled:rattle/VBD/0/root",
        "The/DT/2/det window/NN/7/nsubj broken:break/VBN/2/acl by/IN/3/agent the/DT/6/det"
        " boy/NN/4/pobj rattled:rattle/VBD/0/ROOT",
    ),
    (
        "rattle subj*window",
        "The/DT/3/det broken:break/VBN/3/amod window/NN/4/nsubj rattled:rattle/VBD/0/root",
        "The/DT/3/det broken:break/VBN/3/amod window/NN/4/nsubj rattled:rattle/VBD/0/ROOT",
    ),
    (
        "give subj*she obj*he obj*book",
        "She/PRP/2/nsubj gave:give/VBD/0/root him:he/PRP/2/iobj a/DT/5/det book/NN/2/obj",
        "She/PRP/2/nsubj gave:give/VBD/0/ROOT him:he/PRP/2/dative a/DT/5/det book/NN/2/dobj",
    ),
    (
        "give subj*she obj*book pp*to*he",
        "She/PRP/2/nsubj gave:give/VBD/0/root a/DT/4/det book/NN/2/obj to/IN/6/case"
        " him:he/PRP/2/obl",
        "She/PRP/2/nsubj gave:give/VBD/0/ROOT a/DT/4/det book/NN/2/dobj to/IN/2/dative"
        " him:he/PRP/5/pobj",
    ),
    (
        "tell subj*she obj*he that*rain | rain subj*it",
        "She/PRP/2/nsubj told:tell/VBD/0/root him:he/PRP/2/iobj that/IN/6/mark it/PRP/6/expl"
        " rained:rain/VBD/2/ccomp",
        "She/PRP/2/nsubj told:tell/VBD/0/ROOT him:he/PRP/2/dobj that/IN/6/mark it/PRP/6/nsubj"
        " rained:rain/VBD/2/ccomp",
    ),
    (
        "want subj*she to*leave | leave subj*she",
        "She/PRP/2/nsubj wants:want/VBZ/0/root to/TO/4/mark leave/VB/2/xcomp",
        "She/PRP/2/nsubj wants:want/VBZ/0/ROOT to/TO/4/aux leave/VB/2/xcomp",
    ),
    (
        "expect subj*she obj*he to*leave | leave subj*he",
        "She/PRP/2/nsubj expected:expect/VBD/0/root him:he/PRP/2/obj to/TO/5/mark leave/VB/2/xcomp",
        "She/PRP/2/nsubj expected:expect/VBD/0/ROOT him:he/PRP/5/nsubj to/TO/5/aux"
        " leave/VB/2/ccomp",
    ),
    (
        "make subj*she obj*he inf*leave | leave subj*he",
        "She/PRP/2/nsubj made:make/VBD/0/root him:he/PRP/2/obj leave/VB/2/xcomp",
        "She/PRP/2/nsubj made:make/VBD/0/ROOT him:he/PRP/4/nsubj leave/VB/2/ccomp",
    ),
    (
        "stop subj*she ger*smoke | smoke subj*she",
        "She/PRP/2/nsubj stopped:stop/VBD/0/root smoking:smoke/VBG/2/xcomp",
        "She/PRP/2/nsubj stopped:stop/VBD/0/ROOT smoking:smoke/VBG/2/xcomp",
    ),
    (
        "paint subj*they obj*door ap*red",
        "They/PRP/2/nsubj painted:paint/VBD/0/root the/DT/4/det door/NN/2/obj red/JJ/2/xcomp",
        "They/PRP/2/nsubj painted:paint/VBD/0/ROOT the/DT/4/det door/NN/2/dobj red/JJ/2/oprd",
    ),
    (
        "win subj*we | say subj*coach sent*win +quote",
        "\"/``/3/punct We/PRP/3/nsubj won:win/VBD/6/ccomp ,/,/3/punct \"/''/3/punct"
        " said:say/VBD/0/root the/DT/8/det coach/NN/6/nsubj",
        "\"/``/6/punct We/PRP/3/nsubj won:win/VBD/6/ccomp ,/,/6/punct \"/''/6/punct"
        " said:say/VBD/0/ROOT the/DT/8/det coach/NN/6/nsubj",
    ),
    (
        "grow subj*farmer obj*wheat | sell subj*farmer obj*flour",
        "Farmers:farmer/NNS/2/nsubj grow/VBP/0/root wheat/NN/2/obj and/CC/5/cc"
        " sell/VBP/2/conj flour/NN/5/obj",
        "Farmers:farmer/NNS/2/nsubj grow/VBP/0/ROOT wheat/NN/2/dobj and/CC/2/cc"
        " sell/VBP/2/conj flour/NN/5/dobj",
    ),
    (
        "buy subj*she obj*apple | eat subj*she obj*apple",
        "She/PRP/2/nsubj bought:buy/VBD/0/root and/CC/4/cc ate:eat/VBD/2/conj"
        " apples:apple/NNS/2/obj",
        "She/PRP/2/nsubj bought:buy/VBD/0/ROOT and/CC/2/cc ate:eat/VBD/2/conj"
        " apples:apple/NNS/4/dobj",
    ),
    (
        "fight subj*cat",
        "Cats:cat/NNS/4/nsubj and/CC/3/cc dogs:dog/NNS/1/conj fight/VBP/0/root",
        "Cats:cat/NNS/4/nsubj and/CC/1/cc dogs:dog/NNS/1/conj fight/VBP/0/ROOT",
    ),
    (
        "bite subj*dog obj*child | run subj*dog",
        "The/DT/2/det dog/NN/7/nsubj that/WDT/4/nsubj bit:bite/VBD/2/acl:relcl the/DT/6/det"
        " child/NN/4/obj ran:run/VBD/0/root",
        "The/DT/2/det dog/NN/7/nsubj that/WDT/4/nsubj bit:bite/VBD/2/relcl the/DT/6/det"
        " child/NN/4/dobj ran:run/VBD/0/ROOT",
    ),
    (
        "read subj*i obj*book | sell subj*book adv*well",
        "The/DT/2/det book/NN/5/nsubj I/PRP/4/nsubj read/VBD/2/acl:relcl sold:sell/VBD/0/root"
        " well/RB/5/advmod",
        "The/DT/2/det book/NN/5/nsubj I/PRP/4/nsubj read/VBD/2/relcl sold:sell/VBD/0/ROOT"
        " well/RB/5/advmod",
    ),
    (
        "pick subj*she obj*book part*up",
        "She/PRP/2/nsubj picked:pick/VBD/0/root the/DT/4/det book/NN/2/obj up/RP/2/compound:prt",
        "She/PRP/2/nsubj picked:pick/VBD/0/ROOT the/DT/4/det book/NN/2/dobj up/RP/2/prt",
    ),
    (
        "run subj*he pp*out_of*house",
        "He/PRP/2/nsubj ran:run/VBD/0/root out/IN/6/case of/IN/6/case the/DT/6/det house/NN/2/obl",
        "He/PRP/2/nsubj ran:run/VBD/0/ROOT out/IN/2/prep of/IN/3/prep the/DT/6/det house/NN/4/pobj",
    ),
    (
        "fly subj*we pp*to*pn*paris",
        "We/PRP/4/nsubj did:do/VBD/4/aux not/RB/4/advmod fly/VB/0/root to/IN/6/case"
        " Paris/NNP/4/obl",
        "We/PRP/4/nsubj did:do/VBD/4/aux not/RB/4/neg fly/VB/0/ROOT to/IN/4/prep Paris/NNP/5/pobj",
    ),
    (
        "insist subj*she pp*on | leave subj*she",
        "She/PRP/2/nsubj insisted:insist/VBD/0/root on/IN/4/mark leaving:leave/VBG/2/advcl",
        "She/PRP/2/nsubj insisted:insist/VBD/0/ROOT on/IN/2/prep leaving:leave/VBG/3/pcomp",
    ),
    (
        "ask subj*she wh*hurt | hurt subj*it",
        "She/PRP/2/nsubj asked:ask/VBD/0/root whether/IN/5/mark it/PRP/5/nsubj hurt/VBD/2/ccomp",
        "She/PRP/2/nsubj asked:ask/VBD/0/ROOT whether/IN/5/mark it/PRP/5/nsubj hurt/VBD/2/ccomp",
    ),
    (
        "leave subj*she adv*yesterday",
        "She/PRP/2/nsubj left:leave/VBD/0/root yesterday/NN/2/obl:unmarked",
        "She/PRP/2/nsubj left:leave/VBD/0/ROOT yesterday/NN/2/npadvmod",
    ),
    (
        "close subj obj*door",
        "Close/VB/0/root the/DT/3/det door/NN/1/obj",
        "Close/VB/0/ROOT the/DT/3/det door/NN/1/dobj",
    ),
    (
        "meet subj*pn*smith obj*we",
        "John/NNP/3/nsubj Smith/NNP/1/flat met:meet/VBD/0/root us:we/PRP/3/obj",
        "John/NNP/2/compound Smith/NNP/3/nsubj met:meet/VBD/0/ROOT us:we/PRP/3/dobj",
    ),
    (
        "",
        "He/PRP/4/nsubj is:be/VBZ/4/cop a/DT/4/det doctor/NN/0/root",
        "He/PRP/2/nsubj is:be/VBZ/0/ROOT a/DT/4/det doctor/NN/2/attr",
    ),
]

FURTHER = [
    (
        "smile subj*she | open subj*she obj*door",
        "She/PRP/2/nsubj smiled:smile/VBD/0/root and/CC/4/cc opened:open/VBD/2/conj"
        " doors:door/NNS/4/obj",
        "She/PRP/2/nsubj smiled:smile/VBD/0/ROOT and/CC/2/cc opened:open/VBD/2/conj"
        " doors:door/NNS/4/dobj",
    ),
    (
        "come subj*i | see subj*i | conquer subj*i",
        "I/PRP/2/nsubj came:come/VBD/0/root saw:see/VBD/2/conj and/CC/5/cc"
        " conquered:conquer/VBD/2/conj",
        "I/PRP/2/nsubj came:come/VBD/0/ROOT saw:see/VBD/2/conj and/CC/3/cc"
        " conquered:conquer/VBD/3/conj",
    ),
    (
        "catch subj obj*he +passive | beat subj obj*he +passive",
        "He/PRP/3/nsubj:pass was:be/VBD/3/aux:pass caught:catch/VBN/0/root and/CC/5/cc"
        " beaten:beat/VBN/3/conj",
        "He/PRP/3/nsubjpass was:be/VBD/3/auxpass caught:catch/VBN/0/ROOT and/CC/3/cc"
        " beaten:beat/VBN/3/conj",
    ),
    (
        "eat subj*he | drink subj*he",
        "He/PRP/3/nsubj has:have/VBZ/3/aux eaten:eat/VBN/0/root and/CC/5/cc drunk:drink/VBN/3/conj",
        "He/PRP/3/nsubj has:have/VBZ/3/aux eaten:eat/VBN/0/ROOT and/CC/3/cc drunk:drink/VBN/3/conj",
    ),
    (
        "go subj*he",
        "He/PRP/3/nsubj was:be/VBD/3/aux gone:go/VBN/0/root",
        "He/PRP/3/nsubjpass was:be/VBD/3/auxpass gone:go/VBN/0/ROOT",
    ),
    (
        "laugh subj pp*at*he +passive",
        "He/PRP/3/nsubj:pass was:be/VBD/3/aux:pass laughed:laugh/VBN/0/root at/IN/3/obl",
        "He/PRP/3/nsubjpass was:be/VBD/3/auxpass laughed:laugh/VBN/0/ROOT at/IN/3/prep",
    ),
    (
        "finish subj obj*it pp*by*pn*friday +passive",
        "It/PRP/3/nsubj:pass was:be/VBD/3/aux:pass finished:finish/VBN/0/root by/IN/5/case"
        " Friday/NNP/3/obl",
        "It/PRP/3/nsubjpass was:be/VBD/3/auxpass finished:finish/VBN/0/ROOT by/IN/3/prep"
        " Friday/NNP/4/pobj",
    ),
    (
        "say subj that*lie +passive | lie subj*he",
        "It/PRP/3/expl is:be/VBZ/3/aux:pass said:say/VBN/0/root that/IN/6/mark he/PRP/6/nsubj"
        " lied:lie/VBD/3/csubj:pass",
        "It/PRP/3/nsubjpass is:be/VBZ/3/auxpass said:say/VBN/0/ROOT that/IN/6/mark"
        " he/PRP/6/nsubj lied:lie/VBD/3/ccomp",
    ),
    (
        "ask subj obj*he to*leave +passive | leave subj*he",
        "He/PRP/3/nsubj:pass was:be/VBD/3/aux:pass asked:ask/VBN/0/root to/TO/5/mark"
        " leave/VB/3/xcomp",
        "He/PRP/3/nsubjpass was:be/VBD/3/auxpass asked:ask/VBN/0/ROOT to/TO/5/aux leave/VB/3/xcomp",
    ),
    (
        "promise subj*she obj*he to*stay | stay subj*she",
        "She/PRP/2/nsubj promised:promise/VBD/0/root him:he/PRP/2/iobj to/TO/5/mark"
        " stay/VB/2/xcomp",
        "She/PRP/2/nsubj promised:promise/VBD/0/ROOT him:he/PRP/2/dobj to/TO/5/aux stay/VB/2/xcomp",
    ),
    (
        "accuse subj*she obj*he pp*of | lie subj*he",
        "She/PRP/2/nsubj accused:accuse/VBD/0/root him:he/PRP/2/obj of/IN/5/mark"
        " lying:lie/VBG/2/advcl",
        "She/PRP/2/nsubj accused:accuse/VBD/0/ROOT him:he/PRP/2/dobj of/IN/2/prep"
        " lying:lie/VBG/4/pcomp",
    ),
    (
        "live subj*i pp*in*house",
        "the/DT/2/det house/NN/0/root I/PRP/4/nsubj live/VBP/2/acl:relcl in/IN/4/obl",
        "the/DT/2/det house/NN/0/ROOT I/PRP/4/nsubj live/VBP/2/relcl in/IN/4/prep",
    ),
    (
        "live subj*i pp*in*house",
        "house/NN/0/root in/IN/3/case which/WDT/5/obl I/PRP/5/nsubj live/VBP/1/acl:relcl",
        "house/NN/0/ROOT in/IN/5/prep which/WDT/2/pobj I/PRP/5/nsubj live/VBP/1/relcl",
    ),
    (
        "leave subj*he",
        "the/DT/2/det day/NN/0/root he/PRP/4/nsubj left:leave/VBD/2/acl:relcl",
        "the/DT/2/det day/NN/0/ROOT he/PRP/4/nsubj left:leave/VBD/2/relcl",
    ),
    (
        "want subj*i to*read | read subj*i obj*book",
        "book/NN/0/root which/WDT/6/obj I/PRP/4/nsubj want/VBP/1/acl:relcl to/TO/6/mark"
        " read/VB/4/xcomp",
        "book/NN/0/ROOT which/WDT/6/dobj I/PRP/4/nsubj want/VBP/1/relcl to/TO/6/aux"
        " read/VB/4/xcomp",
    ),
    (
        "say subj*man obj*that",
        "man/NN/0/root who/WP/3/nsubj said:say/VBD/1/acl:relcl that/DT/3/obj",
        "man/NN/0/ROOT who/WP/3/nsubj said:say/VBD/1/relcl that/DT/3/dobj",
    ),
    (
        "think subj*i sent*be",
        "I/PRP/2/nsubj think/VBP/0/root he/PRP/5/nsubj is:be/VBZ/5/cop ill/JJ/2/ccomp",
        "I/PRP/2/nsubj think/VBP/0/ROOT he/PRP/4/nsubj is:be/VBZ/2/ccomp ill/JJ/4/acomp",
    ),
    (
        "know subj*i wh*go | go subj*i",
        "I/PRP/2/nsubj know/VBP/0/root where/WRB/5/advmod to/TO/5/mark go/VB/2/xcomp",
        "I/PRP/2/nsubj know/VBP/0/ROOT where/WRB/5/advmod to/TO/5/aux go/VB/2/xcomp",
    ),
    (
        "come subj*he | leave subj*she",
        "He/PRP/2/nsubj came:come/VBD/0/root ;/:/5/punct she/PRP/5/nsubj"
        " left:leave/VBD/2/parataxis",
        "He/PRP/2/nsubj came:come/VBD/5/ccomp ;/:/5/punct she/PRP/5/nsubj left:leave/VBD/0/ROOT",
    ),
    (
        "win subj*we | say subj*pn*ann sent*win +quote",
        "\"/``/3/punct We/PRP/3/nsubj won:win/VBD/0/root \"/''/3/punct said:say/VBD/3/parataxis"
        " Ann/NNP/5/nsubj",
        "\"/``/5/punct We/PRP/3/nsubj won:win/VBD/5/ccomp \"/''/5/punct said:say/VBD/0/ROOT"
        " Ann/NNP/5/dobj",
    ),
    (
        "elect subj*they obj*she obj*mayor",
        "They/PRP/2/nsubj elected:elect/VBD/0/root her:she/PRP/2/obj mayor/NN/2/xcomp",
        "They/PRP/2/nsubj elected:elect/VBD/0/ROOT her:she/PRP/2/dobj mayor/NN/2/oprd",
    ),
    (
        "paint subj*they obj*door ap*red",
        "They/PRP/2/nsubj painted:paint/VBD/0/root doors:door/NNS/2/obj red/JJ/2/xcomp",
        "They/PRP/2/nsubj painted:paint/VBD/0/ROOT doors:door/NNS/4/nsubj red/JJ/2/ccomp",
    ),
    (
        "walk subj*we pp*from*home pp*to*town adv*then",
        "Then/RB/3/advmod we/PRP/3/nsubj walked:walk/VBD/0/root to/IN/5/case town/NN/3/obl"
        " from/IN/7/case home/NN/3/obl slowly/RB/3/advmod",
        "Then/RB/3/advmod we/PRP/3/nsubj walked:walk/VBD/0/ROOT to/IN/3/prep town/NN/4/pobj"
        " from/IN/4/prep home/NN/6/pobj slowly/RB/3/advmod",
    ),
    (
        "stop subj*we pp*because_of*rain",
        "We/PRP/2/nsubj stopped:stop/VBD/0/root because/IN/5/case of/IN/3/fixed rain/NN/2/obl",
        "We/PRP/2/nsubj stopped:stop/VBD/0/ROOT because/IN/2/prep of/IN/3/pcomp rain/NN/3/pobj",
    ),
    (
        "run subj*he pp*from*home adv*away",
        "He/PRP/2/nsubj ran:run/VBD/0/root away/RB/2/advmod from/IN/5/case home/NN/2/obl",
        "He/PRP/2/nsubj ran:run/VBD/0/ROOT away/RB/2/advmod from/IN/3/prep home/NN/4/pobj",
    ),
]
