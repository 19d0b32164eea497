BEGIN TRANSACTION;
CREATE TABLE "clock" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "game" INTEGER NOT NULL REFERENCES "game" ("id") ON DELETE CASCADE,
    "number" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "size" INTEGER NOT NULL,
    "filled" INTEGER NOT NULL,
    "laps" INTEGER NOT NULL,
    "down" INTEGER NOT NULL,
    "repeats" INTEGER NOT NULL,
    "secret" INTEGER NOT NULL,
    "paused" INTEGER NOT NULL,
    "schedule" TEXT NOT NULL,
    "ending" TEXT NOT NULL,
    "topic" INTEGER NOT NULL
);
INSERT INTO "clock" VALUES(1,1,7,'Alarm',6,2,0,0,0,0,0,'{"every":43200.0,"at":null}','Zpublicending',0);
INSERT INTO "clock" VALUES(2,1,9,'Zclock',4,1,0,0,0,1,0,'null','Zending',0);
CREATE TABLE "entry" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "game" INTEGER NOT NULL REFERENCES "game" ("id") ON DELETE CASCADE,
    "at" REAL NOT NULL,
    "seat" INTEGER,
    "kind" TEXT NOT NULL,
    "prompt" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "photo" TEXT NOT NULL,
    "link" TEXT NOT NULL,
    "changes" TEXT NOT NULL,
    "luck" TEXT NOT NULL,
    "audience" TEXT NOT NULL,
    "undone" INTEGER NOT NULL
);
INSERT INTO "entry" VALUES(1,1,1.79906400006660485268e+09,4,'table',0,'{"style":"","parts":["Lucas joined."]}','','','[]','[]','[]',0);
INSERT INTO "entry" VALUES(2,1,1.79906400008209872241e+09,5,'table',0,'{"style":"","parts":["Minerva joined."]}','','','[]','[]','[]',0);
INSERT INTO "entry" VALUES(3,1,1.79906400009615111352e+09,6,'table',0,'{"style":"","parts":["Greg joined."]}','','','[]','[]','[]',0);
INSERT INTO "entry" VALUES(4,1,1.79906400011032485955e+09,4,'change',0,'{"style":"","parts":[]}','','','[{"effect":{"type":"rate","seat":4,"trait":"actions.assault","value":1,"before":null},"said":"Lucas: Assault 1"},{"effect":{"type":"rate","seat":4,"trait":"actions.sneak","value":2,"before":null},"said":"Lucas: Sneak 2"},{"effect":{"type":"count","seat":4,"name":"stress","by":3,"appears":1},"said":"Lucas: stress +3, now 3"}]','[]','[]',0);
INSERT INTO "entry" VALUES(5,1,1.79906400011936831477e+09,5,'change',0,'{"style":"","parts":[]}','','','[{"effect":{"type":"rate","seat":5,"trait":"stats.diplomacy","value":8,"before":null},"said":"Minerva: Diplomacy d8"}]','[]','[]',0);
INSERT INTO "entry" VALUES(6,1,1.7990640001277182102e+09,6,'change',0,'{"style":"","parts":[]}','','','[{"effect":{"type":"rate","seat":6,"trait":"functions.exploit","value":2,"before":null},"said":"Greg: Exploit 2"}]','[]','[]',0);
INSERT INTO "entry" VALUES(7,1,1.79906400013605260847e+09,1,'clock',0,'{"style":"","parts":["New clock: Alarm, 6 segments"]}','','','[]','[]','[]',0);
INSERT INTO "entry" VALUES(8,1,1.79906400015298128126e+09,1,'clock',0,'{"style":"","parts":["New clock: Zclock, 4 segments"]}','','','[]','[]','[0]',0);
INSERT INTO "entry" VALUES(9,1,1.79906400016229248042e+09,1,'change',0,'{"style":"","parts":[]}','','','[{"effect":{"type":"tick","clock":9,"by":1,"laps":0},"said":"Zclock +1, now 1/4","secret":true}]','[]','[]',0);
INSERT INTO "entry" VALUES(10,1,1.79906400017099261283e+09,1,'scene',10,'{"style":"","parts":[{"style":"","parts":[{"style":"","parts":["The customs house\nA lamp still burns upstairs. How do you get in?"]}]}]}','','','[]','[]','[]',0);
INSERT INTO "entry" VALUES(11,1,1.79906400018677473063e+09,4,'post',0,'{"style":"","parts":[{"style":"","parts":["I go up the coal chute, while ",{"style":"mention","parts":["Greg"],"value":"5000000004"}," keeps watch."]}]}','','-1002000000006/0/17','[]','[]','[]',0);
INSERT INTO "entry" VALUES(12,1,1.79906400023992371563e+09,4,'result',11,'{"style":"","parts":[{"style":"","parts":[{"style":"bold","parts":["Lucas · Assault"]},"\n","🎲 3 1 5","\n",{"style":"bold","parts":["Partial"]}," (5) Take the knife: mostly","\n",{"style":"bold","parts":["Failure"]}," (3) Get cut: happens"]}]}','','','[{"effect":{"type":"jot","seat":4,"note":{"kind":"harm","name":"cut hand","level":2},"erase":false},"said":"Lucas: harm 2: cut hand"}]','[{"seat":4,"chance":0.875,"won":true}]','[]',0);
INSERT INTO "entry" VALUES(13,1,1.79906400027008152005e+09,1,'change',0,'{"style":"","parts":[]}','','','[{"effect":{"type":"tick","clock":7,"by":2,"laps":0},"said":"Alarm +2, now 2/6"}]','[]','[]',0);
INSERT INTO "entry" VALUES(14,1,1.79906400029179716106e+09,6,'roll',0,'{"style":"","parts":[{"style":"","parts":[{"style":"bold","parts":["Greg"]}," · ",{"style":"bold","parts":["2d6"]}," · keep watch","\n","🎲 ","","[4, 2]"," = ",{"style":"bold","parts":["6"]}]}]}','','','[]','[]','[]',0);
INSERT INTO "entry" VALUES(15,1,1.7990640003745970726e+09,1,'post',0,'{"style":"","parts":[{"style":"bold","parts":["GM"]},": ",{"style":"","parts":["It is."]}]}','','','[]','[]','[]',0);
INSERT INTO "entry" VALUES(16,1,1.79906400040285468101e+09,1,'whisper',0,'{"style":"","parts":["Whisper from the GM to Lucas: ",{"style":"","parts":[{"style":"","parts":[{"style":"","parts":["Zwhisper"]}]}]}]}','','','[]','[]','[0,4]',0);
INSERT INTO "entry" VALUES(17,1,1.79906400041874742507e+09,4,'whisper',0,'{"style":"","parts":["Whisper from Lucas to the GM: ",{"style":"","parts":[{"style":"","parts":["Zreply"]}]}]}','','','[]','[]','[4,0]',0);
CREATE TABLE "fact" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL
);
INSERT INTO "fact" VALUES(1,'bot','7000000001');
INSERT INTO "fact" VALUES(11,'answers','{"4000000000015":{"text":"You voted: Roof","to":null,"alert":false}}');
INSERT INTO "fact" VALUES(12,'alive','1799064000.5487132');
CREATE TABLE "game" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "chat" INTEGER NOT NULL,
    "topic" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "system" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "cut_off" INTEGER NOT NULL,
    "house" TEXT NOT NULL,
    "halts" TEXT NOT NULL,
    "numbered" INTEGER NOT NULL,
    "active_at" REAL NOT NULL
);
INSERT INTO "game" VALUES(1,-1002000000006,0,'The Heist','outcomes','playing',0,'{}','[]',17,1.79906400051655554778e+09);
CREATE TABLE "job" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "prompt" INTEGER REFERENCES "prompt" ("id") ON DELETE CASCADE,
    "what" TEXT NOT NULL,
    "chat" INTEGER NOT NULL,
    "detail" TEXT NOT NULL
);
CREATE TABLE "message" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "chat" INTEGER NOT NULL,
    "topic" INTEGER NOT NULL,
    "sent_id" INTEGER,
    "game" INTEGER REFERENCES "game" ("id") ON DELETE CASCADE,
    "prompt" INTEGER REFERENCES "prompt" ("id") ON DELETE CASCADE,
    "page" TEXT NOT NULL,
    "owner" INTEGER NOT NULL,
    "text" TEXT NOT NULL,
    "reply_to" INTEGER NOT NULL,
    "manner" TEXT NOT NULL,
    "fate" TEXT NOT NULL,
    "pin" INTEGER NOT NULL,
    "bare" INTEGER NOT NULL,
    "due" REAL,
    "version" INTEGER NOT NULL,
    "drawn" TEXT NOT NULL,
    "drawn_at" REAL NOT NULL,
    "cause" INTEGER NOT NULL,
    "tries" INTEGER NOT NULL
);
INSERT INTO "message" VALUES(1,-1002000000006,0,2,NULL,1,'',0,'{"style":"","parts":[]}',0,'','live',0,0,NULL,2,'614f0e07dfd6',1.79906400004440331454e+09,0,0);
INSERT INTO "message" VALUES(2,-1002000000006,0,4,1,2,'',0,'{"style":"","parts":[]}',0,'','live',0,0,NULL,4,'701931236f0c',1.79906400010368299488e+09,0,0);
INSERT INTO "message" VALUES(3,-1002000000006,0,5,1,3,'',0,'{"style":"","parts":[]}',0,'board','live',0,0,NULL,20,'b74318fa7a89',1.79906400053405833247e+09,0,0);
INSERT INTO "message" VALUES(4,-1002000000006,0,8,1,4,'',5000000002,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'02c6403ecd34',1.79906400011865234378e+09,0,0);
INSERT INTO "message" VALUES(5,-1002000000006,0,10,1,5,'',5000000003,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'c95a457a64fa',1.79906400012689924238e+09,0,0);
INSERT INTO "message" VALUES(6,-1002000000006,0,12,1,6,'',5000000004,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'fda19c218bd1',1.79906400013523817054e+09,0,0);
INSERT INTO "message" VALUES(7,-1002000000006,0,14,1,7,'',0,'{"style":"","parts":[]}',0,'','retired',0,0,NULL,2,'f705e01d8f71',1.79906400029091739656e+09,0,0);
INSERT INTO "message" VALUES(8,5000000001,0,2,1,8,'clock/9',5000000001,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'1a72290b3395',1.79906400016129159932e+09,0,0);
INSERT INTO "message" VALUES(9,5000000001,0,4,1,9,'clock/9',5000000001,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'95ff8e52e6b7',1.79906400017011857033e+09,0,0);
INSERT INTO "message" VALUES(10,-1002000000006,0,15,1,10,'',0,'{"style":"","parts":[]}',0,'','anchor',0,0,NULL,0,'',0.0,5000000001,0);
INSERT INTO "message" VALUES(11,-1002000000006,0,16,1,10,'',0,'{"style":"","parts":[]}',15,'','live',0,0,NULL,5,'68973a767e2d',1.7990640001950910092e+09,0,0);
INSERT INTO "message" VALUES(12,-1002000000006,0,19,1,11,'',0,'{"style":"","parts":[]}',0,'','retired',0,0,NULL,3,'e5d907d69878',1.79906400026916885375e+09,0,0);
INSERT INTO "message" VALUES(13,-1002000000006,0,20,1,11,'',0,'{"style":"","parts":[]}',0,'','live',0,0,NULL,2,'bfb27939fbe6',1.79906400025609374045e+09,0,0);
INSERT INTO "message" VALUES(14,-1002000000006,0,22,1,7,'',0,'{"style":"","parts":[]}',0,'','live',0,0,NULL,2,'92be5ef8a9ab',1.79906400027796912199e+09,0,0);
INSERT INTO "message" VALUES(16,5000000001,0,6,NULL,12,'',5000000001,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'52439b7c1393',1.7990640003066425323e+09,0,0);
INSERT INTO "message" VALUES(18,-1002000000006,0,27,1,13,'',0,'{"style":"","parts":[]}',0,'','retired',0,0,NULL,2,'432849467b7d',1.79906400040201282499e+09,0,0);
INSERT INTO "message" VALUES(19,5000000001,0,8,1,14,'',5000000001,'{"style":"","parts":[]}',0,'','live',0,0,NULL,2,'a270991eb657',1.79906400035851931577e+09,0,0);
INSERT INTO "message" VALUES(20,5000000001,0,9,1,13,'',0,'{"style":"","parts":[]}',0,'silent','live',0,0,NULL,1,'9156c7fc6926',1.79906400038233542449e+09,0,0);
INSERT INTO "message" VALUES(22,-1002000000006,0,29,1,13,'',0,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'9156c7fc6926',1.79906400038881087301e+09,0,0);
INSERT INTO "message" VALUES(23,5000000002,0,2,1,15,'',5000000002,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'2598169d362f',1.79906400042661881446e+09,0,0);
INSERT INTO "message" VALUES(25,-1002000000006,0,30,NULL,16,'',0,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'40275042fcb0',1.79906400041782522196e+09,0,0);
INSERT INTO "message" VALUES(26,5000000001,0,13,1,17,'',5000000001,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'03ab168a97bf',1.79906400042661881446e+09,0,0);
INSERT INTO "message" VALUES(28,5000000001,0,15,1,18,'',5000000001,'{"style":"","parts":[]}',0,'','live',0,0,NULL,2,'04b533682404',1.79906400044949746136e+09,0,0);
INSERT INTO "message" VALUES(29,-1002000000006,0,32,1,19,'',0,'{"style":"","parts":[]}',0,'','live',0,0,NULL,2,'bb9e4d0cc8c6',1.79906400047439074519e+09,0,0);
INSERT INTO "message" VALUES(30,-1002000000006,0,34,1,20,'',0,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'f3dbc8687535',1.79906400049137783054e+09,0,0);
INSERT INTO "message" VALUES(32,-1002000000006,0,35,1,21,'',0,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'f532391095ba',1.79906400050845766071e+09,0,0);
INSERT INTO "message" VALUES(33,-1002000000006,0,37,1,22,'',0,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'4ec09f374606',1.79906400052673697475e+09,0,0);
INSERT INTO "message" VALUES(34,5000000001,0,19,1,23,'',5000000001,'{"style":"","parts":[]}',0,'','live',0,0,NULL,1,'66667f902bca',1.79906400054782152171e+09,0,0);
CREATE TABLE "person" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "username" TEXT NOT NULL,
    "reachable" INTEGER NOT NULL,
    "zone" TEXT NOT NULL,
    "quiet_from" INTEGER NOT NULL,
    "quiet_to" INTEGER NOT NULL,
    "away_until" REAL NOT NULL,
    "orders" TEXT NOT NULL
);
INSERT INTO "person" VALUES(5000000001,'Greta','greta',1,'',1320,480,0.0,'{}');
INSERT INTO "person" VALUES(5000000002,'Lucas','lucas',1,'',1320,480,0.0,'{}');
INSERT INTO "person" VALUES(5000000003,'Minerva','minerva',0,'',1320,480,0.0,'{}');
INSERT INTO "person" VALUES(5000000004,'Greg','',0,'',1320,480,0.0,'{}');
CREATE TABLE "place" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "game" INTEGER NOT NULL REFERENCES "game" ("id") ON DELETE CASCADE,
    "chat" INTEGER NOT NULL,
    "topic" INTEGER NOT NULL
);
INSERT INTO "place" VALUES(1,1,-1002000000006,0);
CREATE TABLE "prompt" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "key" TEXT NOT NULL,
    "game" INTEGER REFERENCES "game" ("id") ON DELETE CASCADE,
    "number" INTEGER,
    "kind" TEXT NOT NULL,
    "state" TEXT NOT NULL,
    "revision" INTEGER NOT NULL,
    "stakes" TEXT NOT NULL,
    "waits" TEXT NOT NULL,
    "open" INTEGER NOT NULL,
    "scene" INTEGER NOT NULL,
    "topic" INTEGER NOT NULL,
    "chat" INTEGER NOT NULL,
    "source" INTEGER NOT NULL,
    "typed" TEXT NOT NULL,
    "expires" REAL
);
INSERT INTO "prompt" VALUES(1,'ViOjwOp7',NULL,NULL,'welcome','{"admin":true}',1,'45d2824d06f4','{}',0,0,0,-1002000000006,0,'',1.80424800002305507663e+09);
INSERT INTO "prompt" VALUES(2,'sAh-CBoB',1,-1,'lobby','{}',1,'45d2824d06f4','{}',0,0,0,-1002000000006,3,'5253f18a4b91',NULL);
INSERT INTO "prompt" VALUES(3,'ZUtR_TN6',1,0,'board','{}',1,'45d2824d06f4','{}',0,0,0,-1002000000006,3,'5253f18a4b91',NULL);
INSERT INTO "prompt" VALUES(4,'Q19xKsLe',1,NULL,'sheet','{"seat":4,"typed":[]}',1,'45d2824d06f4','{}',0,0,0,-1002000000006,7,'9bc949dd206c',1.80424800011032485961e+09);
INSERT INTO "prompt" VALUES(5,'HKKpAIwf',1,NULL,'sheet','{"seat":5,"typed":[]}',1,'45d2824d06f4','{}',0,0,0,-1002000000006,9,'2cea25686331',1.80424800011936831475e+09);
INSERT INTO "prompt" VALUES(6,'SL7SAupr',1,NULL,'sheet','{"seat":6,"typed":[]}',1,'45d2824d06f4','{}',0,0,0,-1002000000006,11,'8c804fab473a',1.80424800012771821026e+09);
INSERT INTO "prompt" VALUES(7,'M7KbsF6y',1,7,'clock','{}',1,'45d2824d06f4','{}',0,0,0,-1002000000006,13,'ddb07b6dfb93',NULL);
INSERT INTO "prompt" VALUES(8,'USY3Ytz3',1,NULL,'clocks','{}',1,'45d2824d06f4','{}',0,0,0,5000000001,1,'38b946f918eb',1.80424800015298128132e+09);
INSERT INTO "prompt" VALUES(9,'IDBpFiBs',1,NULL,'clocks','{}',1,'45d2824d06f4','{}',0,0,0,5000000001,3,'ea1654fca021',1.80424800016229248044e+09);
INSERT INTO "prompt" VALUES(10,'kDNqoRDS',1,10,'scene','{"title":"The customs house","moves":{"4":"Posted"}}',1,'45d2824d06f4','{"5":{"since":1799064000.1709926,"what":"post","nudges":0},"6":{"since":1799064000.1709926,"what":"post","nudges":0}}',1,0,0,-1002000000006,15,'f0aaff884297',NULL);
INSERT INTO "prompt" VALUES(11,'qhvP2wA3',1,11,'roll','{"command":"action","roll":{"seat":4,"author":0,"stage":"done","action":"actions.assault","agreed_action":"actions.assault","outcomes":[{"number":1,"sign":"+","name":"Take the knife"},{"number":2,"sign":"-","name":"Get cut","harm":2,"harm_name":"cut hand"}],"numbered":2,"typed_whole":true,"dice":[3,1,5],"given":{"1":5,"2":3}},"final":true,"changes":[{"effect":{"type":"jot","seat":4,"note":{"kind":"harm","name":"cut hand","level":2},"erase":false},"said":"Lucas: harm 2: cut hand"}]}',2,'87f0113ab10f','{"0":{"since":1799064000.2399237,"what":"narrate","nudges":0}}',1,10,0,-1002000000006,18,'f7828bc78532',NULL);
INSERT INTO "prompt" VALUES(12,'pjTEWL9f',NULL,NULL,'hidden roll','{"text":{"style":"","parts":[{"style":"bold","parts":["Greta"]}," · ",{"style":"bold","parts":["d20"]}," · Zhidden","\n","🎲 ","","[17]"," = ",{"style":"bold","parts":["17"]}]},"revealed":false}',1,'45d2824d06f4','{}',0,0,0,5000000001,5,'0575245611a6',1.80424800029960036278e+09);
INSERT INTO "prompt" VALUES(13,'J3NEjgFE',1,12,'query','{"seat":5,"words":"Is the door barred?","closed":true,"answer":"5000000001/0/10"}',1,'45d2824d06f4','{}',0,0,0,-1002000000006,26,'d2e4a2c36d74',NULL);
INSERT INTO "prompt" VALUES(14,'mlbNzizH',1,NULL,'status','{}',1,'45d2824d06f4','{}',0,0,0,5000000001,7,'187372a2046f',1.8042480003506329059e+09);
INSERT INTO "prompt" VALUES(15,'CxS8bM4c',1,NULL,'whisper','{"sender":0,"to":4,"text":{"style":"","parts":[{"style":"","parts":[{"style":"","parts":["Zwhisper"]}]}]},"problem":""}',1,'45d2824d06f4','{}',0,0,0,5000000001,11,'d3061c6d9acd',NULL);
INSERT INTO "prompt" VALUES(16,'40EceFK1',NULL,NULL,'door','{"text":{"style":"","parts":[{"style":"mention","parts":["Lucas"],"value":"5000000002"},", a whisper is waiting for you."]},"start":"todo"}',1,'45d2824d06f4','{}',0,0,0,0,0,'',1.80424800041092419627e+09);
INSERT INTO "prompt" VALUES(17,'-hfcHgtC',1,NULL,'whisper','{"sender":4,"to":0,"text":{"style":"","parts":[{"style":"","parts":["Zreply"]}]},"problem":""}',1,'45d2824d06f4','{}',0,0,0,5000000002,1,'c700c670c838',NULL);
INSERT INTO "prompt" VALUES(18,'3BOyHswW',1,13,'draft','{"cast":[],"prose":{"text":{"style":"","parts":[{"style":"","parts":["Zdraft, with ",{"style":"mention","parts":["Greg"],"value":"5000000004"}," in it"]}]}},"title":""}',1,'45d2824d06f4','{}',1,0,0,5000000001,14,'ba2296ac1a95',NULL);
INSERT INTO "prompt" VALUES(19,'mGLZWDmX',1,14,'vote','{"question":"Which way?","options":["Roof","Cellar"],"votes":{"4":0}}',1,'46f6e513bad2','{"5":{"since":1799064000.4504855,"what":"vote","nudges":0},"6":{"since":1799064000.4504855,"what":"vote","nudges":0}}',1,0,0,-1002000000006,31,'8c48fa15610a',NULL);
INSERT INTO "prompt" VALUES(20,'OfjAyWRP',1,15,'roll','{"command":"action","roll":{"seat":4,"author":0,"stage":"ready","action":"actions.sneak","agreed_action":"actions.sneak","outcomes":[{"number":1,"sign":"+","name":"Reach the stairs"},{"number":2,"sign":"-","name":"Be seen","danger":7}],"numbered":2,"typed_whole":true}}',1,'1f91c0f2b872','{"4":{"since":1799064000.4823089,"what":"roll","nudges":0}}',1,10,0,-1002000000006,33,'b6ee68631d63',NULL);
INSERT INTO "prompt" VALUES(21,'eMY72Pzl',1,16,'roll','{"command":"check","roll":{"author":0,"parts":[{"seat":5,"stat":"stats.diplomacy"}],"kind":"each","approved":true,"description":"Talk the clerk round","difficulty":937,"secret":true}}',1,'5439537a6f90','{"5":{"since":1799064000.4996297,"what":"roll","nudges":0}}',1,10,0,5000000001,16,'8b3c1549f555',NULL);
INSERT INTO "prompt" VALUES(22,'ZX6Z3RrR',1,17,'roll','{"command":"encounter","roll":{"command":"encounter","seat":6,"author":0,"stage":"ready","description":"Crack the relay","terms":{"trait":"functions.exploit"},"agreed":{"trait":"functions.exploit"},"typed_whole":true}}',1,'c2d6efe67eed','{"6":{"since":1799064000.5165555,"what":"roll","nudges":0}}',1,10,0,-1002000000006,36,'e3d54e2af630',NULL);
INSERT INTO "prompt" VALUES(23,'W7WfRcQw',1,NULL,'parcel','{"form":"json"}',1,'45d2824d06f4','{}',0,0,0,5000000001,18,'9f9e82fe398b',1.80424800053491568565e+09);
CREATE TABLE "schema_migration" ("id" INTEGER NOT NULL PRIMARY KEY, "name" VARCHAR(255) NOT NULL, "applied" DATETIME NOT NULL);
INSERT INTO "schema_migration" VALUES(1,'0001_first_tables','2027-01-02 20:21:11.880713');
CREATE TABLE "seat" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "game" INTEGER NOT NULL REFERENCES "game" ("id") ON DELETE CASCADE,
    "number" INTEGER NOT NULL,
    "user" INTEGER,
    "name" TEXT NOT NULL,
    "gm" INTEGER NOT NULL,
    "playing" INTEGER NOT NULL,
    "gone" TEXT NOT NULL,
    "sheet" TEXT NOT NULL,
    "acted_at" REAL NOT NULL
);
INSERT INTO "seat" VALUES(1,1,0,NULL,'GM',0,0,'','{}',0.0);
INSERT INTO "seat" VALUES(2,1,-1,NULL,'Party',0,0,'','{}',0.0);
INSERT INTO "seat" VALUES(3,1,1,5000000001,'Greta',1,0,'','{}',1.79906400051655554778e+09);
INSERT INTO "seat" VALUES(4,1,4,5000000002,'Lucas',0,1,'','{"ratings":{"actions.assault":1,"actions.sneak":2},"counters":{"stress":3},"notes":[{"kind":"harm","name":"cut hand","level":2}]}',1.79906400046657919886e+09);
INSERT INTO "seat" VALUES(5,1,5,5000000003,'Minerva',0,1,'','{"ratings":{"stats.diplomacy":8}}',1.79906400032260918621e+09);
INSERT INTO "seat" VALUES(6,1,6,5000000004,'Greg',0,1,'','{"ratings":{"functions.exploit":2}}',1.7990640001277182102e+09);
CREATE TABLE "seen" (
    "id" INTEGER NOT NULL PRIMARY KEY,
    "at" REAL NOT NULL
);
INSERT INTO "seen" VALUES(700000001,1.79906400002305507657e+09);
INSERT INTO "seen" VALUES(700000002,1.79906400002305507657e+09);
INSERT INTO "seen" VALUES(700000003,1.79906400003308439249e+09);
INSERT INTO "seen" VALUES(700000004,1.79906400005947375293e+09);
INSERT INTO "seen" VALUES(700000005,1.79906400006660485268e+09);
INSERT INTO "seen" VALUES(700000006,1.79906400008209872241e+09);
INSERT INTO "seen" VALUES(700000007,1.79906400009615111352e+09);
INSERT INTO "seen" VALUES(700000008,1.79906400011032485955e+09);
INSERT INTO "seen" VALUES(700000009,1.79906400011936831477e+09);
INSERT INTO "seen" VALUES(700000010,1.7990640001277182102e+09);
INSERT INTO "seen" VALUES(700000011,1.79906400013605260847e+09);
INSERT INTO "seen" VALUES(700000012,1.79906400015298128126e+09);
INSERT INTO "seen" VALUES(700000013,1.79906400016229248042e+09);
INSERT INTO "seen" VALUES(700000014,1.79906400017099261283e+09);
INSERT INTO "seen" VALUES(700000015,1.79906400018677473063e+09);
INSERT INTO "seen" VALUES(700000016,1.79906400020264720922e+09);
INSERT INTO "seen" VALUES(700000017,1.79906400022296833994e+09);
INSERT INTO "seen" VALUES(700000018,1.79906400023992371563e+09);
INSERT INTO "seen" VALUES(700000019,1.79906400027008152005e+09);
INSERT INTO "seen" VALUES(700000020,1.79906400029179716106e+09);
INSERT INTO "seen" VALUES(700000021,1.7990640002996003628e+09);
INSERT INTO "seen" VALUES(700000022,1.79906400030759787561e+09);
INSERT INTO "seen" VALUES(700000023,1.79906400032260918621e+09);
INSERT INTO "seen" VALUES(700000024,1.79906400035063290593e+09);
INSERT INTO "seen" VALUES(700000025,1.79906400035938262944e+09);
INSERT INTO "seen" VALUES(700000026,1.7990640003745970726e+09);
INSERT INTO "seen" VALUES(700000027,1.79906400040285468101e+09);
INSERT INTO "seen" VALUES(700000028,1.79906400041874742507e+09);
INSERT INTO "seen" VALUES(700000029,1.79906400043366599076e+09);
INSERT INTO "seen" VALUES(700000030,1.79906400044229674338e+09);
INSERT INTO "seen" VALUES(700000031,1.79906400045048546791e+09);
INSERT INTO "seen" VALUES(700000032,1.79906400046657919886e+09);
INSERT INTO "seen" VALUES(700000033,1.7990640004823088646e+09);
INSERT INTO "seen" VALUES(700000034,1.79906400049962973599e+09);
INSERT INTO "seen" VALUES(700000035,1.79906400051655554778e+09);
INSERT INTO "seen" VALUES(700000036,1.79906400053491568559e+09);
CREATE TABLE "timer" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "game" INTEGER NOT NULL REFERENCES "game" ("id") ON DELETE CASCADE,
    "what" TEXT NOT NULL,
    "subject" INTEGER NOT NULL,
    "seat" INTEGER NOT NULL,
    "due" REAL,
    "left" REAL,
    "tries" INTEGER NOT NULL
);
INSERT INTO "timer" VALUES(1,1,'idle',0,0,1.80087840003308439261e+09,NULL,0);
INSERT INTO "timer" VALUES(2,1,'tick',7,0,1.79910720013605260848e+09,NULL,0);
INSERT INTO "timer" VALUES(4,1,'nudge',10,5,1.79915040017099261285e+09,NULL,0);
INSERT INTO "timer" VALUES(5,1,'nudge',10,6,1.79915040017099261285e+09,NULL,0);
INSERT INTO "timer" VALUES(7,1,'nudge',11,0,1.79915040023992371556e+09,NULL,0);
INSERT INTO "timer" VALUES(9,1,'post',13,0,1.7991504004422967434e+09,NULL,0);
INSERT INTO "timer" VALUES(10,1,'deadline',14,0,1.79923680045048546786e+09,NULL,0);
INSERT INTO "timer" VALUES(12,1,'nudge',14,5,1.79915040045048546793e+09,NULL,0);
INSERT INTO "timer" VALUES(13,1,'nudge',14,6,1.79915040045048546793e+09,NULL,0);
INSERT INTO "timer" VALUES(14,1,'nudge',15,4,1.79915040048230886462e+09,NULL,0);
INSERT INTO "timer" VALUES(15,1,'nudge',16,5,1.79915040049962973592e+09,NULL,0);
INSERT INTO "timer" VALUES(16,1,'nudge',17,6,1.79915040051655554772e+09,NULL,0);
CREATE UNIQUE INDEX "schema_migration_name" ON "schema_migration" ("name");
CREATE UNIQUE INDEX "clock_game_number" ON "clock" ("game", "number");
CREATE INDEX "entry_game" ON "entry" ("game");
CREATE INDEX "entry_game_prompt" ON "entry" ("game", "prompt");
CREATE UNIQUE INDEX "fact_name" ON "fact" ("name");
CREATE INDEX "game_chat" ON "game" ("chat");
CREATE INDEX "job_prompt" ON "job" ("prompt");
CREATE INDEX "message_game" ON "message" ("game");
CREATE INDEX "message_prompt" ON "message" ("prompt");
CREATE INDEX "message_chat_sent_id" ON "message" ("chat", "sent_id");
CREATE INDEX "message_due" ON "message" ("due") WHERE ("due" IS NOT NULL);
CREATE INDEX "message_chat_due" ON "message" ("chat", "due") WHERE ("due" IS NOT NULL);
CREATE INDEX "person_username" ON "person" ("username");
CREATE INDEX "place_game" ON "place" ("game");
CREATE UNIQUE INDEX "place_chat_topic" ON "place" ("chat", "topic");
CREATE UNIQUE INDEX "promptrow_key" ON "prompt" ("key");
CREATE UNIQUE INDEX "promptrow_game_number" ON "prompt" ("game", "number");
CREATE INDEX "promptrow_game_open" ON "prompt" ("game", "open");
CREATE INDEX "promptrow_chat_source" ON "prompt" ("chat", "source");
CREATE INDEX "promptrow_expires" ON "prompt" ("expires") WHERE ("expires" IS NOT NULL);
CREATE INDEX "seat_user" ON "seat" ("user");
CREATE UNIQUE INDEX "seat_game_number" ON "seat" ("game", "number");
CREATE INDEX "seen_at" ON "seen" ("at");
CREATE INDEX "timer_due" ON "timer" ("due");
CREATE UNIQUE INDEX "timer_game_what_subject_seat" ON "timer" ("game", "what", "subject",
    "seat");
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('fact',12);
INSERT INTO "sqlite_sequence" VALUES('job',3);
INSERT INTO "sqlite_sequence" VALUES('prompt',23);
INSERT INTO "sqlite_sequence" VALUES('message',34);
INSERT INTO "sqlite_sequence" VALUES('game',1);
INSERT INTO "sqlite_sequence" VALUES('seat',6);
INSERT INTO "sqlite_sequence" VALUES('place',1);
INSERT INTO "sqlite_sequence" VALUES('timer',16);
INSERT INTO "sqlite_sequence" VALUES('entry',17);
INSERT INTO "sqlite_sequence" VALUES('clock',2);
COMMIT;
