0 1 <eps> MODEL_ADD|guest|demo:/mascot.pmd
