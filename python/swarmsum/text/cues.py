"""Words that hint at a sentence's role. The lists are model-written, and a language needs none of them.

opens_back    as a sentence's first word, refers to what came before
points_back   refers to what came before from anywhere in a sentence's opening
demonstrative refers to what came before or, in a document's first sentence, to the subject at hand
anchors       makes the word before it refer to nothing earlier, as in "this paper"
credit        is common in bylines, captions and credits
publication   is what a piece of journalism calls itself
verb          is surely a finite verb
first_person  marks one person's account
announces     is one with which authors state their point
negation      turns a statement into another
withholds     says that the verb after it was not done, as in "failed to attend"
definite      is the definite article
grammatical   is a stop word that no query asks about; without this list, the short stop words are
attributes    names the source of a statement
death         shows that the figure near it counts the dead, which reports word in many ways
picture       in a credit, shows that its paragraph is a caption
synopsis      heads the authors' own summary
bibliography  heads a list of references
asks_figure   in a query, asks for a number or a date; asks_time, asks_name and asks_reason likewise
pronoun       is a third-person subject
part          before a number, points to another part of the document
filler        is what a speaker says to gain time or to show attention
courtesy      greets, thanks or takes leave; greets does so in a pair, such as "good morning"
second_person addresses someone; plural_person speaks for a group
assents       as a first word, answers a question with yes or no
qualifies     as a message's first word, goes on with the one before
decides       states a decision or a promise
settles       says outright that something is decided; proposes says what to do together
achieves      reports how things turned out
complains     states a problem
joiners       cannot end a sentence
"""

CUES: dict[str, dict[str, str]] = {
    "en": {
        "opens_back": """and but or nor so yet still then thus hence instead besides plus otherwise likewise
            similarly consequently accordingly additionally finally later earlier afterwards again next
            second third secondly thirdly that that's those such both neither either others here which
            because it it's its it'll rather nevertheless nonetheless indeed anyway specifically further
            alternatively conversely lastly""",
        "points_back": """he she they him her them his their he's she's they're he'd she'd they'd they've
            he'll she'll they'll however also another other meanwhile moreover furthermore therefore latter
            addition""",
        "demonstrative": "this these",
        "publication": "report article story",
        "verb": """is are was were am be been has have had do does did will would can could may might must
            shall should isn't aren't wasn't weren't hasn't haven't don't doesn't didn't won't can't it's
            he's she's that's there's they're we're i'm said says say told tells took takes made makes went
            goes came comes gave gives got gets saw sees met left lost won held found fell rose began became
            brought bought sold paid sent spent led ran hit set put cut struck shot spoke wrote kept knew
            thought felt stood sat broke drew grew flew threw fled sank shook chose built fought caught
            sought meant remains means includes shows needs uses""",
        "anchors": """paper work study article report review product item book week weekend month year
            morning afternoon evening summer winter spring autumn season than""",
        "credit": """by photo photos photograph image images picture credit credits caption courtesy getty
            copyright reserved rights reporting editing edited written contributed contributing writer
            writers staff correspondent reporter editor source sources updated published posted subscribe
            newsletter click advertisement pictured file cookies""",
        "announces": """paper propose proposes proposed present presents introduce introduces conclude
            conclusion summary overall""",
        "first_person": "i i'm i've i'd i'll me my mine myself",
        "negation": """not no never none cannot can't won't don't doesn't didn't isn't aren't wasn't weren't
            hasn't haven't hadn't shouldn't wouldn't couldn't mustn't nobody nothing neither nor""",
        "withholds": """fail fails failed failing refuse refuses refused refusing decline declines declined
            unable unwilling neglected forgot yet""",
        "asks_figure": "when many much year date percent percentage age old long cost price",
        "asks_time": "when year date century day month",
        "asks_name": "who whom whose where which name named called",
        "asks_reason": "why describe explain summarize summarise cause causes relationship",
        "definite": "the",
        "attributes": "said says say told according reported announced confirmed",
        "death": "killed killing kills dead died death deaths fatalities toll",
        "picture": "photo photos photograph image images getty file",
        "synopsis": "abstract summary conclusion conclusions",
        "bibliography": "references bibliography cited sources acknowledgments acknowledgements footnotes",
        "grammatical": """a an the this that these those some any each every no all both either neither such
            another other others i me my mine myself we us our ours you your yours he him his she her hers it
            its itself they them their theirs themselves there here what which who whom whose when where why
            how whether am is are was were be been being have has had having do does did doing done will would
            shall should can could may might must ought of to in on at by for from with without about into
            onto upon over under between among through during before after against across along around within
            toward towards off out up down as than and or but nor so yet if then because since while although
            though unless until also too very just only even still however thus therefore not cannot can't
            won't don't doesn't didn't isn't aren't wasn't weren't hasn't haven't hadn't it's that's there's
            what's i'm i've i'd i'll you're you've we're we've they're they've he's she's let's much many more
            most few several own same tell please get got s t really quite rather already ever again""",
        "pronoun": "he she it they",
        "filler": "um umm uh uhm er erm ah oh hm hmm mm mmm mhm huh yeah yep yup okay ok alright kay",
        "courtesy": """hi hiya hello hey dear greetings thanks thank thx cheers regards sincerely bye goodbye
            welcome""",
        "greets": "good morning afternoon evening best kind warm wishes",
        "second_person": "you your yours you're you've you'll you'd",
        "plural_person": "we us our ours we're we've we'll we'd let's",
        "assents": "yes yeah yep no nope not sure certainly absolutely maybe unfortunately",
        "qualifies": "if unless but only provided except until although as for to with without",
        "decides": """decide decided decision agree agreed approve approved conclusion settled let's we'll
            i'll will final verdict confirm confirmed""",
        "settles": """decided decision agreed approved settled verdict granted denied dismissed carried
            carries adopted rejected upheld""",
        "proposes": "let's",
        "achieves": """now resolved fixed solved finished done works working since back normal today again
            received arrived""",
        "complains": """problem problems issue issues bug error errors fail fails failed failing failure
            broken broke wrong trouble unable crash crashes crashed missing stuck concern concerned worried
            pain""",
        "part": "section sections chapter table tables figure figures fig equation eq appendix",
        "joiners": "a an the of to and or with from at by for into than that whose its their",
    },
    "ar": {
        "opens_back": """لكن ولكن لكنه لكنها ولكنه ولكنها كما وكما ثم لذلك ولذلك لذا بينما اما حيث وهو وهي
            وهم هو هي هم فهو فهي وهذا وهذه ذلك تلك وذلك هؤلاء كذلك وكذلك واضاف واضافت اضاف اضافت وتابع
            وتابعت واردف بالاضافة وبالاضافة علاوة وعلاوة وبالتالي بالتالي وهكذا انه انها انهم""",
        "points_back": "ايضا",
        "demonstrative": "هذا هذه",
        "anchors": "الاسبوع العام الشهر اليوم الصباح المساء البحث الدراسة المنتج الكتاب",
        "credit": "بقلم تصوير صورة الصورة تحرير اعداد المصدر حقوق الحقوق محفوظة مراسل مراسلنا ارشيفية اشترك",
        "first_person": "انا انني لي عندي",
        "negation": "لا لم لن ليس ليست ولا ولم ولن",
        "withholds": "رفض رفضت يرفض ترفض فشل فشلت امتنع امتنعت عدم غير دون",
        "asks_time": "متى سنة عام تاريخ",
        "asks_name": "أين اسم",
        "asks_reason": "لماذا كيف سبب",
        "death": "قتل مقتل قتيل قتيلا قتلى القتلى وفاة الوفيات مصرع",
        "synopsis": "ملخص الملخص الخلاصة خلاصة",
        "bibliography": "المراجع مراجع المصادر مصادر",
        "asks_figure": "متى كم عدد سنة عام تاريخ نسبة",
        "filler": "يعني اه اها امم طيب اوكي",
        "courtesy": "مرحبا اهلا شكرا تحياتي تحية التحية عزيزي عزيزتي وداعا",
        "greets": "السلام عليكم وعليكم ورحمة الله وبركاته صباح مساء الخير النور جزيلا",
        "second_person": "انت انتم لك لكم عندك حضرتك",
        "plural_person": "نحن اننا لنا لدينا عندنا",
        "assents": "نعم لا اجل كلا طبعا",
        "qualifies": "اذا الا لكن ولكن بشرط",
        "decides": "قررنا قرار القرار اتفقنا اتفق اقترح نقترح اوافق سوف يجب سنقوم ساقوم اذن خلاص",
        "settles": "قررنا القرار اتفقنا تقرر",
        "achieves": "تم تمت الان عاد عادت اكتمل انتهى وصل وصلت",
        "complains": "مشكلة المشكلة خطا الخطا عطل العطل فشل خلل تعذر تاخر",
        "joiners": "في من إلى الى على عن أن ان مع و أو او التي الذي بين",
    },
    "cs": {
        "opens_back": """a ale avšak on ona oni ten ta to ti tento tato toto tyto jeho její jejich dodal
            dodala proto""",
        "points_back": "však také rovněž ovšem",
        "credit": "foto obrázek zdroj autor",
        "first_person": "já mě mi můj moje",
        "negation": "ne není nejsou nebyl nikdy",
        "joiners": "a v na z s do že k o",
    },
    "de": {
        "opens_back": """und aber doch er sie dies diese dieser dieses deshalb daher dabei damit dann sein
            seine auch""",
        "points_back": "jedoch außerdem zudem ebenfalls allerdings",
        "anchors": "woche jahr arbeit studie",
        "credit": "foto bild quelle redaktion rechte vorbehalten",
        "first_person": "ich mich mir mein meine",
        "bibliography": "literatur literaturverzeichnis quellen einzelnachweise",
        "definite": "der die das den dem",
        "courtesy": "hallo danke dank tschüss grüße gruß servus",
        "greets": "guten morgen tag abend vielen schönen liebe viele",
        "negation": "nicht kein keine keinen nie",
        "withholds": "niemand nichts niemals keiner keinem",
        "joiners": "der die das den dem des und oder von für im eine einer einen",
    },
    "el": {
        "opens_back": "και αλλά αυτός αυτή αυτό αυτοί αυτές αυτά πρόσθεσε επιπλέον έτσι",
        "points_back": "ωστόσο επίσης όμως",
        "credit": "φωτογραφία εικόνα πηγή",
        "first_person": "εγώ μου",
        "negation": "δεν μην όχι",
        "joiners": "ο η το οι τα και να σε από για με στο στην",
    },
    "es": {
        "opens_back": "y pero él ella ellos ellas esto eso ese esa este esta estos estas su sus entonces así",
        "points_back": "embargo además también asimismo",
        "anchors": "semana año mes trabajo estudio lunes martes miércoles jueves viernes sábado domingo",
        "credit": "foto imagen fuente redacción derechos reservados",
        "first_person": "yo me mi mis",
        "bibliography": "referencias bibliografía",
        "definite": "el la los las",
        "courtesy": "hola gracias adiós saludos",
        "greets": "buenos buenas días tardes noches muchas",
        "negation": "no nunca ningún ninguna",
        "withholds": "negó niega rehusó nadie jamás tampoco",
        "joiners": "el la los las de del y o en un una con por para que",
    },
    "fr": {
        "opens_back": """et mais il elle ils elles cela ceci ce cette ces cet son sa ses leur leurs puis
            ainsi donc""",
        "points_back": "cependant toutefois également aussi néanmoins ailleurs",
        "anchors": "y faut semaine année matin soir lundi mardi mercredi jeudi vendredi samedi dimanche",
        "credit": "photo image source crédit rédaction droits réservés",
        "first_person": "je j'ai me moi mon ma mes",
        "bibliography": "références bibliographie",
        "definite": "le la les",
        "courtesy": "bonjour bonsoir salut merci cordialement revoir",
        "greets": "bonne journée soirée beaucoup",
        "negation": "pas jamais aucun aucune",
        "withholds": "refuse refusent refusé omis",
        "joiners": "le la les de du des et ou à au aux un une dans pour que",
    },
    "it": {
        "opens_back": "e ma lui lei loro egli essi ciò questo questa questi queste poi quindi",
        "points_back": "tuttavia inoltre però invece",
        "credit": "foto immagine fonte redazione riproduzione riservata",
        "first_person": "io mi mio mia",
        "courtesy": "ciao buongiorno buonasera grazie arrivederci saluti",
        "greets": "buona giornata mille",
        "negation": "non mai nessun nessuna",
        "withholds": "rifiuta rifiutato nessuno",
        "joiners": "il lo la i gli le di del della e o un una con per che",
    },
    "pt": {
        "opens_back": "e mas ele ela eles elas isso isto esse essa este esta seu sua então assim",
        "points_back": "porém contudo entretanto também disso",
        "credit": "foto imagem fonte redação direitos reservados",
        "first_person": "eu me meu minha",
        "courtesy": "olá obrigado obrigada tchau cumprimentos",
        "greets": "bom boa dia tarde noite muito",
        "negation": "não nunca nenhum nenhuma",
        "withholds": "recusa recusou ninguém",
        "joiners": "o a os as de do da e ou em um uma com para que",
    },
    "ru": {
        "opens_back": "и но а он она они оно это этот эта эти его её ее их поэтому затем кроме",
        "points_back": "однако также тоже",
        "credit": "фото источник автор",
        "first_person": "я мне меня мой моя",
        "courtesy": "привет здравствуйте спасибо благодарю свидания",
        "greets": "добрый доброе день утро вечер большое",
        "negation": "не нет никогда",
        "withholds": "отказался отказалась отказалось отказались",
        "joiners": "и в на с к по из о для что",
    },
    "zh": {
        "opens_back": "他 她 它 他们 她们 它们 但 但是 然而 不过 此外 另外 因此 所以 而且 同时 这 这些 该",
        "credit": "记者 编辑 责任编辑 摄 摄影 来源 图片 版权",
        "first_person": "我",
        "bibliography": "参考 文献",
        "asks_figure": "多少 几",
        "asks_time": "时候 何时 哪年",
        "asks_name": "谁 哪里",
        "filler": "嗯 呃 啊 哦 那个 这个",
        "courtesy": "你好 您好 谢谢 感谢 欢迎 再见",
        "second_person": "你 您 你们",
        "plural_person": "我们 咱们",
        "decides": "决定 同意 定了 就这么 计划",
        "settles": "决定 定了",
        "achieves": "已经 完成 解决 恢复",
        "complains": "问题 故障 错误 失败 困难",
        "negation": "不 没 没有 未",
    },
    "ja": {
        "opens_back": "彼 彼女 彼ら それ その これ この しかし また そして だが さらに 一方",
        "credit": "記者 写真 撮影 提供 編集",
        "first_person": "私 僕",
        "negation": "ない なかっ せん",
        "asks_time": "いつ",
        "asks_name": "誰 どこ",
    },
}

# A lost negation reverses a fact, so more languages have this list than have the others.
_NEGATIONS = """
bg не няма никога; ca no mai; da ikke ingen aldrig; et ei mitte pole; fa نه نیست هرگز; fi ei
eivät en koskaan; he לא אין; hi नहीं न; hr ne nije nisu nikad; hu nem nincs soha; id tidak
bukan belum; ko 안 못 않았다 않는다 없다 아니다; lt ne nėra; nl niet geen nooit; no ikke ingen aldri; pl nie
nigdy; ro nu niciodată; sk nie nikdy; sl ne ni nikoli; sr не није ne nije; sv inte ingen
aldrig; th ไม่; tr değil yok asla; uk не ні немає ніколи; vi không chưa
"""
CUES |= {row[:2]: {"negation": row[3:]} for row in map(str.strip, _NEGATIONS.split(";"))}


def cue_words(language: str, cue: str) -> list[str]:
    return CUES.get(language, {}).get(cue, "").split()
