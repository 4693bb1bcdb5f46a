/* Well-known rules can be given by name. */
#include "rule/spellings.h"

#define BOSCO "5,34,45,34,58"

/* clang-format off */
/* A name is given in lower case, with letters and digits only. */
static const struct {
    const char *name, *rule;
} NAMED_RULES[] = {
    {"life", "b3/s23"}, {"conway", "b3/s23"}, {"conwayslife", "b3/s23"}, {"gameoflife", "b3/s23"},
    {"conwaysgameoflife", "b3/s23"}, {"highlife", "b36/s23"}, {"seeds", "b2/s"},
    {"daynight", "b3678/s34678"}, {"dayandnight", "b3678/s34678"},
    {"lifewithoutdeath", "b3/s012345678"}, {"replicator", "b1357/s1357"}, {"2x2", "b36/s125"},
    {"34life", "b34/s34"}, {"diamoeba", "b35678/s5678"}, {"morley", "b368/s245"},
    {"move", "b368/s245"}, {"maze", "b3/s12345"}, {"mazectric", "b3/s1234"}, {"coral", "b3/s45678"},
    {"drylife", "b37/s23"}, {"eightlife", "b3/s238"}, {"honeylife", "b38/s238"},
    {"pedestrianlife", "b38/s23"}, {"plowworld", "b378/s012345678"}, {"longlife", "b345/s5"},
    {"persianrug", "b234/s"}, {"fredkin", "b1357/s02468"}, {"antilife", "b0123478/s01234678"},
    {"anneal", "b4678/s35678"}, {"tlife", "b3/s2-i34q"}, {"justfriends", "b2-a/s12"},
    {"briansbrain", "/2/3"}, {"starwars", "345/2/4"}, {"bloomerang", "234/34678/24"},
    {"caterpillars", "124567/378/4"}, {"cooties", "23/2/8"}, {"fireworks", "2/13/21"},
    {"frogs", "12/34/3"}, {"transers", "345/26/5"}, {"xtasy", "1456/2356/16"},
    {"bosco", BOSCO}, {"boscosrule", BOSCO}, {"bugs", BOSCO}, {"bugsmovie", "10,123,170,123,212"},
    {"globe", "r8,c0,m0,s163..223,b74..252,nm"}, {"gnarl", "b1/s0v"}, {"majority", "4,41,81,41,81"},
    {"majorly", "7,113,225,113,225"}, {"modernart", "r10,c255,m1,s2..3,b3..3,nm"},
    {"waffle", "7,75,170,100,200"},
};
/* clang-format on */

const char *viv_expand_rule_name(const char *plain) {
    char name[VIV_LONGEST_RULE + 1];
    size_t length = 0;
    for (const char *at = plain; *at != '\0'; at++) {
        if (strchr("&'-_", *at) == NULL) {
            name[length++] = *at;
        }
    }
    name[length] = '\0';
    for (size_t i = 0; i < sizeof NAMED_RULES / sizeof *NAMED_RULES; i++) {
        if (strcmp(name, NAMED_RULES[i].name) == 0) {
            return NAMED_RULES[i].rule;
        }
    }
    return plain;
}
