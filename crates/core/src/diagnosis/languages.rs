//! What the languages that were written in legacy charsets look like, as far as it takes to tell a word from noise.
//! The orders of letters are model-written, and rough: only a letter's neighbourhood in its list matters.

pub(super) struct Language {
    /// The usual one first.
    pub charsets: &'static [&'static str],
    /// The top-level domains where it is at home.
    pub countries: &'static [&'static str],
    /// How seldom it turns up in links, in bits.
    pub rarity: f32,
    pub writing: Writing,
    /// In lower case, the most frequent first.
    pub letters: &'static str,
    /// Empty where vowels and consonants do not take turns in writing.
    pub vowels: &'static str,
    pub never_first: &'static str,
    pub never_last: &'static str,
    pub only_last: &'static str,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Writing {
    /// ASCII's letters and a few more.
    Latin,
    /// An alphabet of its own, all of which `letters` lists.
    Alphabet,
    /// Thousands of characters, of which `letters` lists the commonest.
    Characters,
}

const LATIN_VOWELS: &str = "aeiouyàáâãäåæèéêëìíîïòóôõöøùúûüýœąęěůőűıăāēīūėįų";

const WESTERN: Language = Language {
    charsets: &["windows-1252"],
    countries: &[],
    rarity: 1.0,
    writing: Writing::Latin,
    letters: "",
    vowels: LATIN_VOWELS,
    never_first: "",
    never_last: "",
    only_last: "",
};
const CENTRAL: Language = Language { charsets: &["windows-1250", "ISO-8859-2"], rarity: 2.0, ..WESTERN };
const BALTIC: Language = Language { charsets: &["windows-1257"], rarity: 6.0, ..WESTERN };
const ALPHABET: Language = Language { writing: Writing::Alphabet, rarity: 2.0, vowels: "", ..WESTERN };
const CHARACTERS: Language = Language { writing: Writing::Characters, vowels: "", ..WESTERN };

pub(super) const LANGUAGES: &[Language] = &[
    // French
    Language {
        countries: &["fr", "be", "ca", "ch", "lu"],
        letters: "esaitnruéolcdmpvèfgbqhàêjxçyôîâzûùœïëkw",
        never_first: "èùûïë",
        never_last: "èêçôîâ",
        ..WESTERN
    },
    // German
    Language {
        countries: &["de", "at", "ch"],
        letters: "enrisathdulgcmüobfäkwzöpßvjyxq",
        never_first: "ß",
        never_last: "äöü",
        ..WESTERN
    },
    // Spanish
    Language {
        countries: &["es", "mx", "ar", "cl", "co", "pe"],
        letters: "eaosnrilcdtumpóíábgévñfhqújyzxükw",
        never_last: "ñü",
        ..WESTERN
    },
    // Portuguese
    Language {
        countries: &["pt", "br"],
        letters: "aeosrindmtculpãçváégíbfêóhqõúzjxâôàkwy",
        never_first: "çãõ",
        never_last: "çõ",
        ..WESTERN
    },
    // Italian
    Language {
        countries: &["it"], rarity: 2.0, letters: "eaiotnrlscdpumàvgèòùìhfbzéq", only_last: "àòùì", ..WESTERN
    },
    // Swedish and Finnish
    Language { countries: &["se", "fi"], rarity: 2.5, letters: "aetnirsläokömåuvdghpfjybcéxwz", ..WESTERN },
    // Danish and Norwegian
    Language { countries: &["dk", "no"], rarity: 3.5, letters: "erntsildagokømåævfpubhjycéwzx", ..WESTERN },
    // Icelandic
    Language { countries: &["is"], rarity: 7.0, letters: "arniestulðgmkfváohíþójdbyæúöpéýx", ..WESTERN },
    // Polish
    Language {
        countries: &["pl"],
        letters: "aieoznsrwcytkdłpmęująlżśbógćhńfź",
        never_first: "ąęńy",
        never_last: "ó",
        ..CENTRAL
    },
    // Czech and Slovak
    Language {
        countries: &["cz", "sk"],
        letters: "eonatsilvdírkápměuřzjčcýhžybéšůúfgňťľôďóäx",
        never_first: "ěůýíáéy",
        ..CENTRAL
    },
    // Hungarian
    Language { countries: &["hu"], rarity: 4.0, letters: "etalsnkézroáimgybvödőóhjfüíupúcűx", ..CENTRAL },
    // Croatian and Slovene
    Language { countries: &["hr", "si", "ba"], rarity: 5.0, letters: "aieonrjstuklvdmpčšzžgćbchđf", ..CENTRAL },
    // Romanian
    Language { countries: &["ro", "md"], rarity: 5.0, letters: "eiarntuăclospdţmşîfvâbgzhjx", ..CENTRAL },
    // Turkish
    Language {
        charsets: &["windows-1254"],
        countries: &["tr"],
        rarity: 3.0,
        letters: "aeiınrlkdümşytusbğoçgzöchvpfâj",
        never_first: "ğ",
        ..WESTERN
    },
    // Lithuanian
    Language { countries: &["lt"], letters: "iasetrunokmlpėvdšjgųžąybįūčęczfh", ..BALTIC },
    // Latvian
    Language { countries: &["lv"], letters: "aisetrāunkmlēīopvdjšzbgūcņļžfķģčh", ..BALTIC },
    // Russian
    Language {
        charsets: &["windows-1251", "KOI8-R", "IBM866"],
        countries: &["ru", "su", "by", "kz", "bg"],
        rarity: 1.0,
        letters: "оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфёъ",
        vowels: "аеёиоуыэюяь",
        never_first: "ьъый",
        never_last: "ъэ",
        ..ALPHABET
    },
    // Ukrainian
    Language {
        charsets: &["windows-1251", "KOI8-U"],
        countries: &["ua"],
        rarity: 3.0,
        letters: "оаниівтерскдулмпязьбгчйхцжюшєїщфґ",
        vowels: "аеєиіїоуюяь",
        never_first: "ьи",
        ..ALPHABET
    },
    // Serbian and Macedonian
    Language {
        charsets: &["windows-1251"],
        countries: &["rs", "mk"],
        rarity: 6.0,
        letters: "аиоенрстујвдкмплзгбчшцжћњљхфђџќѓѕ",
        vowels: "аеиоу",
        ..ALPHABET
    },
    // Greek
    Language {
        charsets: &["windows-1253", "ISO-8859-7"],
        countries: &["gr", "cy"],
        letters: "αοιετνρσκπμςληυίάέόγδωήύθχώφβξζψϊΐϋΰ",
        vowels: "αεηιουωάέήίόύώϊΐϋΰ",
        never_first: "ςϊΐϋΰ",
        never_last: "βγδζθκλμξπρστφχψ",
        only_last: "ς",
        ..ALPHABET
    },
    // Hebrew
    Language {
        charsets: &["windows-1255"],
        countries: &["il"],
        letters: "יוהלמרתאבשנםעדחקכפסןגטצזךףץ",
        never_last: "כמנפצ",
        only_last: "ךםןףץ",
        ..ALPHABET
    },
    // Arabic and Persian
    Language {
        charsets: &["windows-1256"],
        countries: &["sa", "eg", "ae", "jo", "kw", "qa", "sy", "iq", "ma", "dz", "tn", "ir"],
        letters: "اليمونرتبةعدسفهكقأحجشصطىخإذضزثئغءظآؤکگپچژ",
        never_first: "ةىئءؤ",
        only_last: "ةى",
        ..ALPHABET
    },
    // Thai
    Language {
        charsets: &["windows-874"],
        countries: &["th"],
        letters: "านร่อกเง้มัยวีลดทิตสหะบคปแไจพืขใุ็ชูำึโ์ถผษซศญธณภฟฉฐฝๆฤฮฏฎฒ๊๋ฬฑฆฯฌ",
        never_first: "า่้ัีิะืุ็ูำึ์๊๋ๆ",
        never_last: "เแไใโัึื",
        ..ALPHABET
    },
    // Simplified Chinese
    Language {
        charsets: &["GBK"],
        countries: &["cn", "sg"],
        rarity: 0.0,
        letters: "的一是不了在人有我他这中大来上国个到说们为子和你地出道也时年得就那要下以生会自着去之过家学对可她里后\
            小么心多天而能好都然没日于起还发成事只作当想看文无开手十用主行方又如前所本见经头面公同三已老从动两长\
            知民样现分将外但身些与高意进把法此实回二理美点月明其种声全工己话儿者向情部正名定女问力机给等几很业最\
            间新什打便位因重被走电四第门相次东政海口使教西再平真听世气信北少关并内加化由却代军产入先山五太水万市\
            眼体别处总才场师书比住员九笑性通目华报立马命张活难神数件安表原车白应路期叫死常提感金何更反合放做系计\
            或司利受光王果亲界及今京务制解各任至清物台象记边共风战干接它许八特觉望直服毛林题建南度统色字请交爱让\
            认算论百吃义科怎元社术结六功指思非流每青管夫连远资队跟带花快条院变联言权往展该领传近留红治决周保达办\
            运武半候七必城父强步完革深区即求品士转量空甚众技轻程告江语英基派满式李息写呢识极令黄德收脸钱党倒未持\
            取设始版双历越史商千片容研像找友孩站广改议形委早房音火际则首单据导影失拿网香似斯专石若兵弟谁校读志飞\
            观争究包组造落视济喜离虽坐集编宝谈府拉黑且随格尽剑讲布杀微怕母调局根曾准团段终乐切级克精哪官示冷域价\
            图游戏球票股闻店酒旅医药食售购买卖费银号码搜索载软页简招聘考试汽健康环境企质需选",
        ..CHARACTERS
    },
    // Traditional Chinese
    Language {
        charsets: &["Big5"],
        countries: &["tw", "hk", "mo"],
        rarity: 1.5,
        letters: "的一是不了在人有我他這中大來上國個到說們為子和你地出道也時年得就那要下以生會自著去之過家學對可她裡後\
            小麼心多天而能好都然沒日於起還發成事只作當想看文無開手十用主行方又如前所本見經頭面公同三已老從動兩長\
            知民樣現分將外但身些與高意進把法此實回二理美點月明其種聲全工己話兒者向情部正名定女問力機給等幾很業最\
            間新什打便位因重被走電四第門相次東政海口使教西再平真聽世氣信北少關並內加化由卻代軍產入先山五太水萬市\
            眼體別處總才場師書比住員九笑性通目華報立馬命張活難神數件安表原車白應路期叫死常提感金何更反合放做系計\
            或司利受光王果親界及今京務制解各任至清物台象記邊共風戰接它許八特覺望直服林題建南度統色字請交愛讓認算\
            論百吃義科怎元社術結六功指思非流每青管夫連遠資隊跟帶花快灣臺條院變聯言權往展該領傳近留紅治決周保達辦\
            運半候七必城父強步完深區即求品士轉量空甚眾技輕程告語英基派滿式李訊港縣息寫呢識極令黃德收錢黨未持取設\
            始版雙歷越史商千片容研像找友孩站廣改議形委早房音火際則首單據導影失拿網香似斯嗎吧專石誰校讀志飛觀爭究\
            包組造落視濟喜離雖坐集編寶談府拉黑且隨格講布微母調局根曾準團段終樂切級克精哪官示價圖遊戲球票股聞店酒\
            旅醫藥食售購買賣費銀號碼搜尋載軟頁考試汽健康環境企質需選腦",
        ..CHARACTERS
    },
    // Japanese
    Language {
        charsets: &["Shift_JIS", "EUC-JP"],
        countries: &["jp"],
        rarity: 0.0,
        letters: "いのしたるなてにかとーんすうでっまンはりらがくれこをもきスだあさつルイけおトそよラえちめッわリクせみ\
            どやアろシドタレばじフロカマプジコムメテバずげねほグィサオキビデナブニョャチュパエウミダひごぶべむび\
            へょゃゅふゆざぐセズポベネモハボガピソツケェワァノペホゲォザゴギヒユヤヨゼぎぜぞぼぬぱぽぴ日人一大年\
            本中出見国上生分行時事者会自手間気思言方合前子学的今後何地場業入社作女部私金物発長定同用動新家下高話\
            対月目理性体内来実力明東京度当意通最関全立法心知外持小代化感現所問回数使書文表開主成道機以多画名要取\
            連情市戦田不員山世電教先結考無面点少題好食変味相次公二三活期報加近初経野決界制特身重聞校水能品平解真\
            選男親政調正利勝愛違込続付受記別原車海店確強楽系安神死々必可式信番指向第予保果切円川運終任計在設務民\
            語直着集和始常美天元有屋仕朝夜音映写料検索旅駅県都区町村阪北南西花空雨春夏秋冬色白黒赤青買売読飲休友\
            達族供病院銀価格商試験質説求住宅",
        never_first: "ーっッゃゅょャュョァィゥェォぁぃぅぇぉンん々",
        ..CHARACTERS
    },
    // Korean
    Language {
        charsets: &["EUC-KR"],
        countries: &["kr"],
        rarity: 0.5,
        letters: "이다는에의을하고가지한로기사은서도를대리자어시인나아정수있그해들일적으부전것라제상보주만구국게과요장\
            면화성스니동소원우내여했경없었문거신되생회와마학위공비용세개관무중연조선유러계려치실미할오간방모진발\
            안말분야된물단저행데드업음운교통때각명식히합결체당영같트금년재바현산않입민속작력법터까호반감알더등심\
            른차날본불후래두많및또매파크프표포피필편평판품태타토투특추출최축친천청초처참책취카코커키집직질점절종\
            좋좌준증잘잡존죽줄째역열예외월약양언얼엄억애앞움울임왜온올완왕환활확형향항함험협혼홍황효휴희힘삼새색\
            설손순술습승십살쓰씨배백번버변별병복북받박봐빠목몇못망머먹메르름림런럼레록론료류랑람량너네노누느님남\
            녀눈달담답던독돈될뒤디따떤건검격견곳광군권규근글급길김강갈걸겠께꾸끝",
        ..CHARACTERS
    },
];
