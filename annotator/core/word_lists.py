"""Lists of English words, counted in abstracts of the ACL Anthology by `tests/benchmarks/heading_words.py`."""

# ruff: noqa: SIM905

# Words that often follow “we”, “to” or “can”, and have a verb’s other forms.
VERBS = frozenset(
    """accelerate accept access accommodate accompany accomplish account accumulate achieve acquire act activate adapt
    add address adhere adjust adopt advance advocate affect aggregate agree aid aim align alleviate allocate allow alter
    ameliorate amplify analyse analyze annotate answer anticipate appear apply approach approximate argue arise arrange
    arrive articulate ask assemble assess assign assist associate assume attach attain attempt attend attract attribute
    audit augment automate avoid balance be beat become begin behave belong benchmark benefit bolster boost bootstrap
    borrow break bridge bring broaden build bypass calculate calibrate call capture carry cast catch categorize cater
    cause change characterise characterize check choose circumvent cite clarify classify close cluster collaborate
    collect combine come communicate compare compensate compete compile complement complete compose comprehend compress
    compromise compute concatenate concentrate conceptualize conclude condition conduct confirm conform confuse connect
    consider consolidate constitute constrain construct consult consume contain contextualize continue contribute
    control converge converse convert convey convince cope copy correct correlate correspond count counter counteract
    cover craft crawl create crowdsource curate customize date deal debias decide decode decompose decouple decrease
    deepen defend define degrade deliver delve democratize demonstrate denoise denote depend depict deploy derive
    describe design detail detect determine develop deviate diagnose differ differentiate diminish disambiguate discern
    discover discriminate discuss disentangle display distill distinguish distribute dive diversify divide do document
    double download draw drive ease edit elaborate elicit eliminate elucidate embed embrace emerge emphasize employ
    empower emulate enable encapsulate encode encompass encounter encourage endow enforce engage enhance enlarge enrich
    ensure entail enter enumerate envision equip establish estimate evade evaluate evolve examine exceed excel exclude
    execute exemplify exhibit exist expand expect experiment explain exploit explore expose express extend extract
    extrapolate face facilitate fail fall favor feed feel fill filter find finetune finish fit fix flag flip focus
    follow fool force forecast form formalize formulate foster frame fulfill further fuse gain gather generalise
    generalize generate get give go grade grasp ground grow guarantee guess guide hallucinate handle happen harm harness
    help hide highlight hinder hold hope hurt hypothesize identify ignore illuminate illustrate imitate implement imply
    impose improve include incorporate increase incur indicate induce infer influence inform infuse inherit initialize
    initiate inject insert inspect inspire instantiate instruct integrate intend interact interpret intervene introduce
    investigate invite involve isolate jailbreak join judge justify keep know label lack launch lay lead learn leave let
    leverage limit link localize locate look lose maintain make manage manifest manipulate map mark mask master match
    maximize measure meet memorize merge mine minimize mirror mislead miss mitigate mix model modify modulate monitor
    motivate move name narrow navigate need neglect normalize note notice observe obtain occur offer operate
    operationalize opt optimize organize outline outperform output overcome overfit overlook parameterize parse
    participate partition pass pave pay penalize perceive perform perpetuate personalize perturb pick pinpoint plan play
    plug pose posit possess predict prefer prepare preprocess present preserve pretrain prevent prioritize probe proceed
    process produce promote prompt propagate propose protect prove provide prune publish pursue push put quantify query
    raise rank reach react read realize reason recast receive recognize recommend reconcile reconstruct record recover
    rectify reduce refer refine reflect reformulate reframe regard regularize regulate reinforce relate relax release
    relieve rely remain remember remove render repair repeat rephrase replace replicate report represent reproduce
    repurpose request require rerank resemble resolve resort respond restore restrict result retain rethink retrieve
    return reuse reveal review revise revisit rewrite rival route run safeguard sample satisfy save say scale score
    search see seek seem segment select separate sequence serve set shape share shed shorten show showcase simplify
    simulate skip smooth solve speak specialize specify speed split spot spread spur stabilize stand standardize start
    stay steer stimulate stop store streamline strengthen stress strike strive struggle study submit substantiate
    substitute succeed suffer suggest summarise summarize supervise supplement supply support suppress surpass survey
    switch synthesize tackle tailor take talk target teach tell tend test text trace track trade train transcribe
    transfer transform translate treat trust try tune turn uncover undergo understand undertake unify unlock unveil
    update use utilise utilize validate vary verbalize verify view visualize wait want weigh will wish word work write
    yield""".split()
)

# Those that double their last letter before -ing.
DOUBLING_VERBS = frozenset(
    """begin bootstrap control embed equip excel fit flag flip get incur infer let map occur output overfit plan plug
    prefer put refer run set shed skip split spot spur stop submit transfer""".split()
)

# Their forms that are often nouns.
ALSO_NOUNS = frozenset(
    """account accounts act acts analyses answer answers approach approaches attribute attributes benchmark benchmarks
    benefit benefits calls cause causes change changes cluster clusters condition conditions control controls copies
    count counts dates design designs detail details diagnoses document documents download ease edits estimates exist
    exists experiment experiments face favor filters form forms frames gain gains grows guarantees harm harms hopes
    increases influence judges label labels lack limit limits links map maps marks masks matches measures mix model
    models moves name names needs note notes occurs opt output outputs parses partitions pass plan plans probes proceeds
    process processes prompt prompts queries query rank reason reasons record records regard releases repair reports
    request requests result results returns reuse review reviews runs safeguards sample samples scale scales score
    scores search searches segment segments sequence sequences set sets shape shapes speed split splits spread stores
    stress studies study survey surveys talk talks targets tests text texts traces track tracks transfer trust turn
    turns update updates use view views words work works""".split()
)

# Nouns that end like an adjective or a participle.
SUFFIXED_NOUNS = frozenset(
    """advertising answering archive arousal averaging banking beginning benchmarking borrowing calling captioning
    challenging characteristic checking chunking cleaning clustering coding consisting consuming convincing cooking
    counseling counting coupling crowdsourcing cyberbullying debugging decoding demanding editing elusive embedding
    encoding engaging engineering ensembling filling filtering finetuning forcing forecasting forgetting formatting
    framing functioning gathering grading grounding grouping handling hashing icelandic imaging indexing indicative
    infilling initiative irrespective jailbreaking labeling labelling lacking learning linking listening logic mapping
    marketing marking masking matching material meaning merging metric mining mistral mixing modeling modelling
    monitoring naming objective ordering overfitting pairing pandemic paraphrasing parsing perspective planning pooling
    portal preprocessing pretraining priming processing profiling programming prohibitive prompting proposal pruning
    querying questioning ranking rating reasoning recording reflective reframing removal reordering rephrasing reporting
    reranking retraining reviewing rewriting routing sampling scaling scoring screening searching setting sharing
    shifting shopping shortcoming signing smoothing something speaking splitting spreading stacking stemming
    storytelling string structuring subtitling switching tagging teaching testing thinking timing total tracing tracking
    trading training tuning tutorial typing understanding unlearning viewing voting watermarking weighting
    writing""".split()
)

# Other words that seldom end a phrase.
UNFINISHED = frozenset(
    """ablation able about accordance acl across adequate adjacent adult adverse african after against albeit almost
    along alongside already also alternate although always american among amongst ample an ancient and appropriate ar
    arab arbitrary are around as asian at auxiliary back backward bayesian beam became been being believe better between
    beyond biaffine big billion binary bionlp both brazilian british broad broader brought built by byte can cannot
    carlo certain chest chose civil climate closer clpsych cognate com combat common commonsense complementary computer
    constituency constituent contemporary coordinate corporate cosine could cross ctc current custom customer deep
    deeper dense despite devise devlin did different direct dirichlet discrete disparate distant distinct divergent
    diverse dl doing dominant door down downstream dp dravidian dravidianlangtech drawn driven drug dual due eacl eight
    either elementary eleven emergent entire esg et euclidean european even every everyday evolutionary exact excellent
    except explanatory explicit exploratory extra extreme facto fake familiar faq fed fewer fine finite five for foreign
    found four from full fuzzy gauge gaussian gave genuine given going gold golden good got granular great greater
    greedy had handwritten has hashtag hate have healthy held hidden high higher highest his hits how http https huge
    human hybrid hyperparameter if ii iii immediate immense implicit in indian indirect inferior inherent inner inside
    integer intelligent interdisciplinary intermediate into intricate invalid is iso its iv joint just key keyphrase kl
    known lag lags large largest latent latest learnt led less lie lies lifelong like linear literary live log long
    lower machine macro main mainstream major markov may meant mere meta micro might million minor ml mobile modern
    molecular monte more multi multiclass multilayer multimedia multiple multitask multiword must my naacl naive nar ne
    near nearest necessitate necessitates never new nine nl no non nor not novel of often on only onto ood open opens or
    oral ordinary our outlier over owing paid pairwise par parallel parliamentary pearson peer penn per persistent
    pertinent pilot plain pointwise popular pre predominant preliminary primary princeton prior proficient profound
    prominent prone proper proprietary protein proven pseudo pure quantum quite radiology random rapid rather raw real
    recent recurrent regular regulatory reinforcement relevant respect rich richer room salient same scalar seen seldom
    self seven shallow shortest should shown siamese sigmorphon sign significant silver similar since single singular
    six slight soft sometimes somewhat spell spoken standalone stanford still strict strong stronger strongest sub
    subsequent subtitle subword such superior supplementary swiss tabular taken te ten than thanks the their these
    thorough though thousand three through throughout thunlp tied to took toward towards twelve two ultimate un under
    underperform underscore underscores unfamiliar unigram unique unlike unsafe unseen until up upon upper urgent us
    using vanilla vast versus very via vice vl vlp was wassa we were when where whereas whereby wherein whether while
    whilst whose wide wider with within without wmt won worth would written xai york""".split()
)

# The first six letters of words that are hardly ever in the title of an abstract that has them.
RARE_IN_TITLES = frozenset(
    """abilit ablati able about above absenc absolu abunda access accomp accord accoun accura achiev acquir across
    actual adapt add added adding additi addres adequa adjust adopt adopte adopti advanc advant advent after aid aim
    aimed aiming aims al align aligns all allevi allow allowi allows almost alone along alongs alread also althou always
    among amount anothe any apart appear applic applie apply applyi approp approx arbitr area areas argue arise around
    art asked assume assump attain attemp attrac availa avenue averag avoid avoidi b backbo baseli basis becaus become
    becomi been before behind being believ belong benefi beside best better betwee billio bleu body boost boosts both
    bridge bring brings broade build builds built but calcul called candid cannot capabi capabl capaci captur carefu
    carrie carry cases caused causes certai changi choose chosen classe clear clearl close closel closer codes com come
    comes compat compet compil compli compon compri compro concen concer conclu conduc config confir conseq consid
    consta consum contai contri conven convey core corres costly costs could count couple cover coveri covers crafte
    create critic crucia curate curren daily date deal dealin decade decide decrea dedica deeper define degrad degree
    delive demand demo demons deploy depth derive design desira desire despit detail determ develo devise did differ
    diffic discus displa distin divide doing domina done downst dramat draw drawin drawn drop due during e each earlie
    ease easier easily edges effica effort eight either elimin emphas employ en enable enabli encomp encoun encour
    enforc enough ensure ensuri entire entrie equall equipp especi essent establ et etc even ever every evolve exact
    examin exceed excell except exhibi exist existe existi exists expect expens experi expose extend extens extent extra
    extrin f faced facili fail fails fall famili far fashio faster feasib feed fewer field fields fill final finall find
    findin first firstl five fixed fluent focus focuse focusi follow formed former forms forwar foster found four freely
    full fully fundam furthe future g gain gained gains gap gather get github give given gives giving glue go goal goals
    good google great greate greatl groups growin growth guide had hand handle handli has have having heavil held help
    helps hence here high higher highes highli highly hinder hold holds hours howeve https huge hundre i idea ideal
    ideas if ignore ignori ii iii illust implem import impres inaccu inadeq includ incorp incorr increa indeed indica
    indivi ineffi infer inhere innova input inputs insigh inspir instea insuff intere intric introd intuit involv irrele
    isolat issue issues itself just keep keepin key kgs kind kinds known labele labor lack lackin lacks largel larger
    larges last lastly later latest latter lead leadin leads learn learns least leavin led less levels licens lies light
    like likely limit limita limite limiti limits links little lms locate longer look lot lower macro made magnit main
    mainly mainst mainta major majori make makes making manife manner manual many marked match matche may mean means
    meanwh medium merely might millio mimic mislea modele modify module more moreov most mostly much must namely narrow
    nature nearly necess need needed needs neglec nevert new newly next nine no nodes none nor notabl notice notion
    novel now nuance number numero observ obtain occur offer offeri offers offici often once one ones ongoin only opposi
    option organi origin other others outlin outper output over overal overco overfi overhe overlo own paired pairs
    paper par partic parts past people per percen perfec perfor period perple phase phenom pivota place plays plm plms
    points poor poorly popula portio pose posed poses possib potent powerf practi precis predef predom prelim prepar
    presen preval preven previo primar prior priori proble prolif promin promis promot prone propor propos prove proved
    proven provid public publis purpos put quickl quite range rangin ranked ranks rapid rapidl rarely rate rates rather
    raw reach reache reachi readil receiv recent reduce reduci refer refers regard releas relian relied relies rely
    relyin remain remark remove removi render replac requir resear respec restri result retain retrai return reveal
    richer rigoro rise rl room rouge run runs same scales scarce scarci scenar score scores seamle second see seek seeks
    seen separa series seriou serve serves set sets settin setup setups seven severa severe share shed should show
    showca showed showin shown shows signif simply since single six size sizes slight smalle so societ solely soluti
    solve solved some someti sophis sota spanni specif speed squad stages standa starti state steps still straig streng
    strict strong strugg studie studyi submit subseq subset substa subtas subtle succes such suffer suffic sugges suitab
    suited superi supple surpas surrou tackle tailor take taken takes teams ten tend tenden tends terms test tested
    testin than thanks them themse then there thereb theref these they thorou those thousa threat three throug thus
    times today togeth tokens too top total tracks tradit train trains treat treate trend trivia true try tune turns two
    types typica ubiqui ultima unclea under undere underl underp unexpl unfort unique unlike up update updati upon us
    use used useful users uses usuall utilis utilit utiliz valid valida validi valuab vanill varian varied varies variet
    variou vary varyin vast verify versio versus very vital volume was way ways weakne websit well were where wherea
    whethe while who whole whose wide widely widesp will within withou work workin works worse would writte wrong year
    years yet yield yieldi yields""".split()
)

# The same for words that are there now and then.
UNCOMMON_IN_TITLES = frozenset(
    """academ accele accept acl activa activi affect agains age agreem algori aligne aligni altern amazon amplif analyz
    api approa archit articl artifi ask assess assign associ attend attitu audien auxili awaren back backgr bag balanc
    barrie bart base basic behavi benchm beyond biased biases big bilstm binary bottle broad budget buildi busine c call
    calls care catast catego cause center centra centur challe change check choice class clean closed clues cnn collec
    combin common commun compac compan compar comple comput concat concis concre condit confer confid conjun conll
    connec consis constr contem conten corpor correl cosine cost countr course covera creati criter crowd cues custom d
    datase de decisi decode descri digita dimens direct discre dispar distri diverg divers down early easy econom edge
    effect elabor elemen elicit elmo emerge emergi empiri empowe encode encodi end engage engagi engine entiti enviro
    equiva errors events everyd eviden evolvi exampl exchan exclus execut exempl expand expert explic exploi explor
    expres extern extrem face factor facts failur false family featur finetu fit flexib fluenc forest form formal format
    formul founda fragme freque friend functi gaps generi genres gold govern gpt gradua grams group guaran guidan guidel
    guidin hard harm harmfu heads helpfu heuris hidden hoc hope human humani humans hypoth idf images imbala impact
    improv inclus incomp incons indepe index induce indust inferr influe inform initia insert inspec instan instit
    integr intell intend intens inter interd interf interm intern inters intra intrin invent invest ir items jointl
    journa judgem judgme justif k kb kg know l labell labels landsc latenc layer layers leader learne left length levera
    life likeli line linear link linked list lists llama lm locati logist loss manage manipu map mappin maps margin
    massiv materi matrix matter maximi maximu mbert meanin measur mechan member mentio messag method metric micro middle
    minima minimi minori mismat missin mistak mistra mitiga ml modali model modera modern modifi monito monoli motiva
    multip n naive name names nation native natura near neutra nlp nmt node noise noisy non nouns object occurr off
    operat opport optima optimi order orthog out outcom outsid overla overvi pair pandem papers paradi parame parse part
    partia pass passag path paths patter percei perspe physic pipeli platfo plausi play point polari positi posses posts
    power premis prepro preser princi probab probe proced proces produc profes profic progre projec proof proper protec
    protoc proxy qualit quanti querie r random rank rare ratio re read reader real realis realiz recall record recove
    reduct redund refine reflec reform region regist regres relate releva reliab repeat repeti replic report reposi
    reques resolv rich right risks rnn robert role roles rules s sample satisf scalab scale scheme scope scratc sectio
    securi seed senses sensit servic shallo sharin shelf shift shifts short shortc shorte side signal simila simple
    simula situat skills small snippe softwa solvin sound source space spaces spans sparsi speake speaki specia split
    spread stabil stable stage start statem states static statis status step stimul strate string study styles sub
    subjec suite suppor surfac surpri svm synset system t tag tagger tags taking target tasks teache team techni techno
    term tests texts textua tf theore theori third though thresh time token tools topica topics toward track trade
    traina traine traini traits treatm trees trends truth tuned tutori tweet type uncove unders unifor unit units unknow
    unlabe unseen unstru usage user uttera value values variab vector versat videos view views voting vs vulner weight
    why window words workfl worksh world write writer xlm""".split()
)

# Names and abbreviations that many papers use.
KNOWN_NAMES = frozenset(
    """ABSA ACE ACE05 ACL AD AES AI AI-generated AL ALBERT AMR AMRs APE API APIs ASR ATIS AUC AraBERT BART BEIR BERT
    BERT-base BERT-based BERT-like BERTScore BLEU BM25 BPE BabelNet BiLSTM BiLSTM-CRF BioBERT BioNLP CASE CAT CC CCG
    CEFR CER CITATION CL CLIP CLPsych CLS CNN CNNs COLING COMET COVID-19 CPU CQA CRF CS CTC ChatGPT CoNLL CoT ConceptNet
    DA DBpedia DL DM DNN DNNs DP DPO DSL DST DailyMail DeBERTa DistilBERT DravidianLangTech EACL ED EHR EHRs EL ELECTRA
    ELMo EM EMNLP ERC ESG EU FEVER FastText FrameNet GAN GCN GEC GLUE GNN GNNs GPT GPT-2 GPT-3 GPT-4 GPT-4V GPT-4o GPT2
    GPT3 GPT4 GPU GPUs GRU GitHub GloVe HW-TSC HotpotQA HuggingFace ICD ICL ID IE II IMDB IR ISO IT IWSLT KB KBQA KBs KD
    KG KGC KGE KGs KL LAS LDA LLM LLM-based LLM-generated LLMs LLaMA LM LMs LR LSTM LSTM-based LSTMs LT-EDI LVLMs LoRA
    MAE MAP MARCO MDS METEOR MIMIC-III MIT ML MLE MLLM MLLMs MLM MLMs MLP MMT MNLI MNMT MQM MRC MRR MS MSA MT MTL MWE
    MWEs MoE MuRIL MuST-C MultiCoNER MultiWOZ NAACL NADI NE NER NEs NIST NL NLG NLI NLP NLU NMT NYT OCR OOD OOV OPT
    OffensEval OntoNotes OpenAI PARSEME PDF PDTB PE PEFT PLM PLMs POS PTB PoS PropBank PubMed QA QE QG RAG RC RDF RE RL
    RLHF RMSE RNN RNN-based RNNs ROUGE ROUGE-1 ROUGE-2 ROUGE-L RST RTE RoBERTa RoBERTa-based SA SBERT SDP SFT SGD
    SIGMORPHON SL SLMs SLU SMM4H SMT SNLI SOTA SQL SQuAD SRL SSL ST STS SVM SVMs SemEval SemEval-2017 SemEval-2018
    SemEval-2019 SemEval-2020 SemEval-2021 SemEval-2022 SemEval-2023 SemEval-2024 SoTA SuperGLUE TED TER TF-IDF TL TOD
    TREC TTS TV TriviaQA UCCA UD UK UMLS US VAE VLM VLMs VQA VarDial VerbNet WASSA WAT WER WMT WMT14 WMT19 WMT20 WMT21
    WMT22 WMT24 WSD WebNLG WordNet XGBoost XLM-R XLM-RoBERTa XLNet XML XNLI YouTube arXiv chrF fastText mBART mBERT
    mT5""".split()
)
